import pytest
from hypothesis import given
from hypothesis import strategies as st

from daily2048.config.keys import (
    AZERTY_KEYS,
    merge_overrides_with_default_keys,
    toggle_azerty_overrides,
)
from daily2048.config.settings import THEMES, Settings, load_settings_and_errors, save_setting
from daily2048.config.tile_sets import list_tile_set_names, load_tile_set
from daily2048.errors import InputError
from daily2048.storage.paths import get_settings_path, get_tile_sets_directory


def write_file(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def test_case_spacing_and_line_endings_are_ignored():
    write_file(
        get_settings_path(),
        '\ufeff\r\n Theme = " DARK "\r\nmotion\u00a0= "Off"\r[Keys]\r\nUP = "Z"\r\n',
    )
    assert load_settings_and_errors() == (
        Settings(theme="dark", motion=False, keys={"up": ("z",)}),
        [],
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('theme = "neon"', "theme: 'neon' is not one of"),
        ("animation_speed = 2", "animation_speed: '2' is not one of slow, normal, fast"),
        ("motion = 3", "motion: '3' is not true or false"),
        ('tiles = "../x"', "tiles: '../x' is not one of"),
        ('thme = "dark"', "thme: no such setting"),
        ("Coach = true", "coach: is set twice"),
        ("keys = 1", "keys: should be"),
        ('[keys]\njump = "j"', "keys.jump: no such action"),
        ('[keys]\nup = "ctrl+c"', "keys.up: ctrl+c is reserved"),
        ('[keys]\nup = "x"\ndown = "X"', "keys.down: 'x' is already"),
    ],
)
def test_an_error_names_the_file_and_key_and_affects_one_setting(text, cause):
    write_file(get_settings_path(), content := f"coach = false\n{text}")
    settings, (error,) = load_settings_and_errors()
    assert error.startswith(f"{get_settings_path()}: {cause}")
    assert not settings.coach
    with pytest.raises(InputError):
        save_setting("coach", True)
    assert get_settings_path().read_text() == content


@pytest.mark.parametrize(
    "line", ["theme = dark", 'theme = "dark', 'name = """Ada', "tiles = [", "coach = true", "???"]
)
@pytest.mark.parametrize("line_ending", ["\n", "\r\n"])
def test_a_line_with_a_syntax_error_is_reported_and_skipped(line, line_ending):
    lines = ["coach = false", line, "clock = true", "[keys]", "up = [", '"z"]', "down = x"]
    write_file(get_settings_path(), line_ending.join(lines))
    settings, (first, second) = load_settings_and_errors()
    assert settings == Settings(coach=False, clock=True, keys={"up": ("z",)})
    assert f"line 2, {line!r}" in first
    assert "line 7" in second


def test_the_valid_prefix_of_a_long_invalid_file_is_read():
    write_file(get_settings_path(), "coach = false\n" + "invalid\n" * 10_000)
    settings, errors = load_settings_and_errors()
    assert not settings.coach
    assert "line 2" in errors[0]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_utf16_file_is_read_and_updated(encoding):
    write_file(get_settings_path(), "")
    get_settings_path().write_bytes(
        '\ufeffname = "Zoë"\r\nScore-To-Beat = false\r\n'.encode(encoding)
    )
    save_setting("clock", True)
    assert load_settings_and_errors() == (Settings(name="Zoë", score_to_beat=False, clock=True), [])


def test_rebinding_and_switching_layout_keep_the_players_table():
    original = '[keys] # mine\n# for the thumb\nundo = "space"  # easy\nhint = "f2" # rare\n'
    write_file(get_settings_path(), original)
    for _ in range(2):
        save_setting("keys", toggle_azerty_overrides(load_settings_and_errors()[0].keys))
    assert get_settings_path().read_text() == original
    save_setting("keys", {"undo": ("space",), "hint": ("f3",)})
    assert get_settings_path().read_text() == original.replace('"f2"', '["f3"]')
    with pytest.raises(InputError, match="your own key for undo"):
        toggle_azerty_overrides({"undo": ("z",)})


def test_saving_keeps_comments_and_other_settings():
    write_file(get_settings_path(), '# mine\nTheme = "dark"\n[keys]\nup = "z"\n')
    save_setting("theme", "contrast")
    save_setting("motion", False)
    assert load_settings_and_errors() == (
        Settings("contrast", motion=False, keys={"up": ("z",)}),
        [],
    )
    assert get_settings_path().read_text().startswith("# mine\n")


@pytest.mark.parametrize(
    "text",
    [
        'keys.up = "z"\ncoach = false',
        'keys = { up = "z" }\r\ncoach = false',
        '\ufeffcoach = false\n[KEYS]\nup = "z"',
    ],
)
def test_saving_into_any_layout_of_the_file(text):
    write_file(get_settings_path(), text)
    save_setting("keys", AZERTY_KEYS)
    save_setting("theme", "dark")
    assert load_settings_and_errors() == (Settings("dark", coach=False, keys=AZERTY_KEYS), [])


def test_an_override_takes_its_key_from_the_defaults():
    keys = merge_overrides_with_default_keys(AZERTY_KEYS)
    assert (keys["left"], keys["quit"]) == (("q", "h", "left"), ("ctrl+q",))


names = st.sampled_from(["theme", "tiles", "motion", "keys", "[keys]\nup", "keys.left", "x"])
values = st.sampled_from(['"dark"', "true", "[]", "[[1]]", "{}", '""', "1e9", "1979-05-27", '"ß"'])


@given(st.lists(st.tuples(names, values | st.text(max_size=5)), max_size=4))
def test_any_settings_file_gives_usable_settings(pairs):
    write_file(get_settings_path(), "\n".join(f"{name} = {value}" for name, value in pairs))
    settings, _ = load_settings_and_errors()
    assert settings.theme in THEMES
    assert load_tile_set(settings.tiles)
    assert merge_overrides_with_default_keys(settings.keys)["down"]


def test_a_tile_set_file_is_loaded():
    write_file(
        get_tile_sets_directory() / "Tea.toml",
        '[Labels]\n2 = " [b]茶\\u001b "\n[colors]\n2 = "#AABBCC"',
    )
    assert "tea" in list_tile_set_names()
    assert load_tile_set("TEA") == ("tea", {2: "[b]茶\ufffd"}, {2: "#aabbcc"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [('[labels]\n3 = "x"', "labels.3"), ('[colours]\n2 = "red"', "colours.2"), ('2 = "x"', "2: ")],
)
def test_an_error_in_a_tile_set_names_the_file_and_key(text, cause):
    write_file(get_tile_sets_directory() / "tea.toml", text)
    with pytest.raises(InputError, match=f"tea.toml: {cause}"):
        load_tile_set("tea")


def test_a_name_in_a_legacy_encoding_is_reported_and_not_garbled():
    get_settings_path().parent.mkdir(parents=True, exist_ok=True)
    get_settings_path().write_bytes('name = "Zoë"\ntheme = "dark"'.encode("cp1252"))
    settings, errors = load_settings_and_errors()
    assert (settings.name, settings.theme) == ("", "dark")
    assert "UTF-8" in errors[0]


def test_the_animation_speed_is_saved_and_scales_durations():
    write_file(get_settings_path(), 'Animation-Speed = " Slow"')
    assert load_settings_and_errors()[0].animation_time_scale > Settings().animation_time_scale == 1
    save_setting("animation_speed", "fast")
    assert load_settings_and_errors() == (Settings(animation_speed="fast"), [])
    assert load_settings_and_errors()[0].animation_time_scale < 1
