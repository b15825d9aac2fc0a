"""Pixels, files, the window, notebooks, and the libraries that use them."""

import gymnasium
import numpy as np
import pytest
from pettingzoo.test import render_test
from PIL import Image

import tablezoo
from tablezoo.viewer import render
from tests.variants import GAMES


@pytest.fixture
def state():
    return tablezoo.load("lowball").new(1)


@pytest.fixture
def pygame(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(render.time, "sleep", lambda seconds: None)
    pygame = pytest.importorskip("pygame", reason="the window needs the window extra")
    yield pygame
    pygame.display.quit()


@pytest.mark.parametrize("name", GAMES)
def test_a_frame_suits_a_video(name):
    pixels = render.frame(tablezoo.load(name).new(0), 0)
    height, width, channels = pixels.shape
    assert (pixels.dtype, height % 2, width % 2, channels) == (np.uint8, 0, 0, 3)
    assert pixels.std() > 10


def test_each_seat_has_its_own_frame(state):
    assert len({render.frame(state, seat).tobytes() for seat in (0, 1, None)}) == 3
    with pytest.raises(ValueError, match="a seat is a number from 0 to 1"):
        render.frame(state, 2)


def test_notebooks_show_a_state_whole_and_a_view_in_part(state):
    assert state._repr_svg_() == render.svg(state)
    assert state.view(1)._repr_svg_() == render.svg(state, 1) != render.svg(state)


def test_a_picture_is_saved_by_its_ending(state, tmp_path):
    render.save(state, 0, tmp_path / "table.png")
    render.save(state, 0, tmp_path / "table.svg")
    with Image.open(tmp_path / "table.png") as image:
        assert np.array_equal(image.convert("RGB"), render.frame(state, 0))
    assert (tmp_path / "table.svg").read_text(encoding="utf-8") == render.svg(state, 0)
    with pytest.raises(ValueError, match=r"\.png or \.svg"):
        render.save(state, 0, tmp_path / "table.jpg")


def test_the_window_shows_the_frame_until_it_is_closed(state, pygame):
    window = render.Window()
    window.show(state, 0)
    shown = pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)
    assert np.array_equal(shown, render.frame(state, 0))
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    window.show(state, 0)
    window.show(state, 0)
    assert not pygame.display.get_init()


def test_a_window_outlives_the_closing_of_another(state, pygame):
    one, other = render.Window(), render.Window()
    one.show(state, 0)
    other.show(state, 1)
    one.close()
    other.show(state, 1)
    assert pygame.display.get_surface() is not None


def test_pettingzoo_accepts_every_render_mode(pygame):
    render_test(lambda render_mode: tablezoo.env("lowball", render_mode=render_mode))


def test_gymnasium_records_a_video(tmp_path):
    moviepy = pytest.importorskip("moviepy", reason="RecordVideo needs moviepy")
    env = gymnasium.make("tablezoo/Lowball-v0", render_mode="rgb_array")
    env = gymnasium.wrappers.RecordVideo(env, str(tmp_path / "videos"))
    _, info = env.reset(seed=1)
    height, width, _ = env.unwrapped.render().shape
    done, frames = False, 1
    while not done:
        _, _, done, _, info = env.step(int(info["action_mask"].argmax()))
        frames += 1
    env.close()
    (video,) = (tmp_path / "videos").glob("*.mp4")
    with moviepy.VideoFileClip(video) as clip:
        assert (clip.size, clip.n_frames) == ([width, height], frames)
