import gc

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from stylo_desktop.ui.jobs import Worker
from tests.ui import driving


@pytest.fixture(scope="session")
def workers(qapp):
    """A reader and an analyser for all the tests, as loading torch is slow."""
    pair = Worker(), Worker()
    yield pair
    for worker in pair:
        worker.close()


@pytest.fixture
def worker(workers, stylo_home):
    """The analyser. Both workers are moved to this test's own home folder."""
    gc.disable()  # as in the program, only the window's thread may collect
    for each in workers:
        each.submit(driving.move_home, str(stylo_home), on_result=id, on_error=pytest.fail)
    yield workers[1]
    gc.enable()


@pytest.fixture
def new_window(qtbot, workers, worker):
    from stylo_desktop.ui.window import MainWindow

    made = []

    def make():
        made.append(window := MainWindow(*workers))
        window.showNormal()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    yield make
    for window in made:
        window.close()
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def window(new_window):
    window = new_window()
    window.resize(1280, 720)
    return window


@pytest.fixture
def desk(qtbot, window):
    """The sample, open in `window` at its strongest seam."""
    desk = driving.open_paths(qtbot, window, driving.SAMPLE)
    window.workspace.show_panel(window.workspace.seams)
    return desk
