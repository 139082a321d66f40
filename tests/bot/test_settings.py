import pytest

from bot.settings import HostError, load_settings


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.delenv("HUE_AND_CRY_DB", raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "saved",
    [
        b"DISCORD_TOKEN=abc.d-e_f\n",
        b"\xef\xbb\xbfDISCORD_TOKEN=abc.d-e_f\r\n",
        b'DISCORD_TOKEN = "abc.d-e_f"  # mine\n',
        b"export DISCORD_TOKEN=Bot abc.d-e_f \n",
    ],
)
def test_a_token_is_read_as_people_paste_and_save_it(env_file, saved):
    env_file.write_bytes(saved)
    assert load_settings(env_file).require_token() == "abc.d-e_f"


def test_a_file_saved_as_utf_16_is_named(env_file):
    env_file.write_text("DISCORD_TOKEN=abc\n", encoding="utf-16")
    with pytest.raises(HostError, match="not UTF-8"):
        load_settings(env_file)


def test_the_environment_overrides_the_file(env_file, monkeypatch):
    env_file.write_text("DISCORD_TOKEN=saved\nHUE_AND_CRY_DB=saved.db\n")
    monkeypatch.setenv("DISCORD_TOKEN", "set")
    monkeypatch.setenv("HUE_AND_CRY_DB", str(env_file.with_name("set.db")))
    settings = load_settings(env_file)
    assert (settings.token, settings.database.name) == ("set", "set.db")


def test_a_relative_database_sits_beside_the_file_that_names_it(env_file):
    env_file.write_text("HUE_AND_CRY_DB=data/chases.db\n")
    assert load_settings(env_file).database == env_file.parent.resolve() / "data" / "chases.db"


def test_the_example_file_leaves_every_default_alone(env_file, pytestconfig):
    assert load_settings(pytestconfig.rootpath / ".env.example") == load_settings(env_file)


def test_a_mangled_token_is_refused_without_being_shown(env_file):
    env_file.write_text("DISCORD_TOKEN=secret half\n")
    settings = load_settings(env_file)
    with pytest.raises(HostError, match="Paste the token alone") as refusal:
        settings.require_token()
    assert "secret" not in f"{refusal.value} {settings!r}"


def test_the_hosts_contact_is_read_and_must_fit_in_a_message(env_file, monkeypatch):
    env_file.write_text("HUE_AND_CRY_CONTACT=Write to host@example.org\n")
    assert load_settings(env_file).contact == "Write to host@example.org"
    monkeypatch.setenv("HUE_AND_CRY_CONTACT", "x" * 501)
    with pytest.raises(HostError, match="over 500"):
        load_settings(env_file)
