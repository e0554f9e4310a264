from resource import RUSAGE_SELF, getrusage

from genius_archive.base.stack import roomy_stack


def leaf():
    pass


def call_at_every_depth(depth):
    for _ in range(300):
        leaf()
    return depth and call_at_every_depth(depth - 1)


def test_calls_at_any_depth_map_no_memory():
    before = getrusage(RUSAGE_SELF).ru_minflt
    roomy_stack(call_at_every_depth)(600)
    assert getrusage(RUSAGE_SELF).ru_minflt - before < 150
