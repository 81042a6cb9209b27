"""Two playable courses: prepared boards, each with a goal and with feedback on every move."""

from daily2048.coach.lessons.attempt import Attempt, AttemptState
from daily2048.coach.lessons.basics import BASICS
from daily2048.coach.lessons.building import BUILDING
from daily2048.coach.lessons.lesson import Course, Lesson
from daily2048.coach.lessons.past_2048 import PAST_2048
from daily2048.coach.lessons.rescues import RESCUES

COURSES = (Course("The road to 2048", BASICS + BUILDING + RESCUES), Course("Past 2048", PAST_2048))
LESSONS = tuple(lesson for course in COURSES for lesson in course.lessons)

__all__ = ["COURSES", "LESSONS", "Attempt", "AttemptState", "Course", "Lesson"]
