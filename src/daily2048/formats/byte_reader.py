"""Sequential reading of binary formats."""

from daily2048.errors import InputError

_MAX_VARINT_BYTES = 10


class ByteReader:
    """A cursor over bytes. Every read past the end raises InputError."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._offset = 0

    @property
    def remaining_count(self) -> int:
        return len(self._content) - self._offset

    def read_bytes(self, count: int) -> bytes:
        if count > self.remaining_count:
            raise InputError("it is cut short, in the middle of a record")
        self._offset += count
        return self._content[self._offset - count : self._offset]

    def read_byte(self) -> int:
        return self.read_bytes(1)[0]

    def read_varint(self) -> int:
        """Read an unsigned LEB128 integer of at most 10 bytes."""
        value = 0
        for index in range(_MAX_VARINT_BYTES):
            byte = self.read_byte()
            value |= (byte & 0x7F) << 7 * index
            if byte < 0x80:
                return value
        raise InputError(f"a number in it is longer than {_MAX_VARINT_BYTES} bytes")

    def read_length_prefixed_bytes(self) -> bytes:
        """Read a varint length, then that many bytes."""
        return self.read_bytes(self.read_varint())

    def read_length_prefixed_text(self) -> str:
        """Read a length-prefixed UTF-8 string. Invalid bytes become U+FFFD."""
        return self.read_length_prefixed_bytes().decode(errors="replace")
