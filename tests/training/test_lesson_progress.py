from daily2048.coach.lessons import LESSONS
from daily2048.storage.paths import get_data_directory
from daily2048.training.lesson_progress import get_lesson_progress, mark_lesson_passed


def test_the_next_lesson_is_the_first_that_has_not_been_passed():
    for slug in (LESSONS[0].slug, LESSONS[2].slug, "from-a-later-release"):
        mark_lesson_passed(slug)
    assert get_lesson_progress() == (2, len(LESSONS), LESSONS[1])
    for lesson in LESSONS:
        mark_lesson_passed(lesson.slug)
    assert get_lesson_progress() == (len(LESSONS), len(LESSONS), None)


def test_an_unwritable_directory_does_not_interrupt_a_lesson():
    get_data_directory().parent.mkdir(parents=True, exist_ok=True)
    get_data_directory().write_text("a file instead of the directory")
    mark_lesson_passed("merge")
    assert get_lesson_progress().passed_count == 0
