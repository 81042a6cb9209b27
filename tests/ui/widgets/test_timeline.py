"""The viewer's risk chart."""

import pytest
from support.app_driver import run_app
from support.games import LOST_GAME, write_game_log

from daily2048.repository.stored_games import load_log
from daily2048.review.risk import RiskSeries
from daily2048.ui.screens.viewer.viewer_screen import ViewerScreen
from daily2048.ui.services.grading import GameGrading
from daily2048.ui.widgets.timeline import TimelineMarker

MOVE_COUNT, DANGEROUS_INDEX, CAUSE_INDEX = len(LOST_GAME["moves"]), 80, 30


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
async def test_chart_colours_risk_and_marks_the_cause_and_milestones(monkeypatch, set_clock, size):
    async def skip_grading(self, host):
        levels = [0.1] * MOVE_COUNT
        levels[DANGEROUS_INDEX] = 1
        self.risk_series = RiskSeries(levels)
        host.refresh_view()

    monkeypatch.setattr(GameGrading, "grade_moves_and_record_review", skip_grading)
    set_clock("2030-01-01")
    write_game_log(LOST_GAME["seed"], LOST_GAME["moves"])
    async with run_app(size=size) as driver:
        await driver.open_screen(lambda: ViewerScreen(None, load_log(LOST_GAME["seed"]).game))
        viewer, colours = driver.app.screen, driver.app.palette.colours
        timeline = viewer.timeline
        timeline.markers = [TimelineMarker(CAUSE_INDEX, "◆", "accent")]
        viewer.pause_and_seek_to_move(DANGEROUS_INDEX)
        await driver.wait_for_idle()

        cursor_x = driver.find_text("^")[0] - timeline.region.x
        milestone_row, top_row, *_, bottom_row, _ = timeline._buffer.rows
        assert colours.bad in top_row[cursor_x][1]
        assert top_row[-1] == (" ", top_row[-1][1]._replace(background=colours.background))
        assert colours.good in bottom_row[-1][1]
        assert "64" in "".join(character for character, _ in milestone_row)

        await driver.click("◆")
        assert viewer.move_index == CAUSE_INDEX
        await driver.drag(timeline.region.x + 10, timeline.region.y + 2, timeline.region.width - 11)
        assert viewer.move_index == MOVE_COUNT
