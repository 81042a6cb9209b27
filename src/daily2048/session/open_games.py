"""The current session, and earlier sessions whose moves could not be saved yet."""

from daily2048.session.session import Session


class OpenGames:
    def __init__(self, first_session: Session) -> None:
        self.current = first_session
        self._unsaved_sessions: dict[str, Session] = {}

    @property
    def sessions(self) -> list[Session]:
        return [*self._unsaved_sessions.values(), self.current]

    @property
    def are_saved(self) -> bool:
        return not any(session.has_unsaved_moves for session in self.sessions)

    def switch_to(self, session: Session) -> None:
        """Make `session` current. An open session with its id is reused: it may have more moves."""
        if session.id == self.current.id:
            return
        self._unsaved_sessions[self.current.id] = self.current
        self.current = self._unsaved_sessions.pop(session.id, session)
        self.synchronize_files()

    def synchronize_files(self) -> None:
        """Synchronize every session with its file, and close the earlier ones that are saved."""
        self.current.synchronize_file()
        if self.current.game.ended:
            self.current.rewrite_log_if_checksum_stale()
        for session in list(self._unsaved_sessions.values()):
            if session.has_unsaved_moves:
                session.synchronize_file()
            if not session.has_unsaved_moves:
                self._unsaved_sessions.pop(session.id).close()

    def close(self) -> list[Session]:
        """Close every session, and return those that still could not be saved."""
        for session in self.sessions:
            session.close()
        return [session for session in self.sessions if session.has_unsaved_moves]
