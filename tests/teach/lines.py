"""Right and wrong ways through an exercise."""

from evenfall.engine import END
from evenfall.teach.attempt import LOST, OPEN


def winning_line(attempt):
    line = []
    while attempt.status == OPEN:
        line.append(attempt.right_move())
        attempt.play(line[-1])
    return line


def losing_line(attempt, depth=4):
    """A shortest mistake, or None. Ending the turn counts only where the page offers it."""
    goal = attempt.exercise.goal
    may_end = goal.turns > 1 or goal.at_end
    lines = [[]]
    for _ in range(depth):
        longer = []
        for line in lines:
            attempt.restart()
            for move in line:
                attempt.play(move)
            for move in [move for move in attempt.view.legal if may_end or move != END]:
                attempt.play(move)
                if attempt.status == LOST:
                    return [*line, move]
                longer += [[*line, move]] if attempt.status == OPEN else []
                attempt.take_back()
        lines = longer
    return None
