from click.testing import CliRunner

from desk.cli.main import desk
from desk.newsroom import sample
from tests.made_up import write_export


def test_the_import_command_keeps_real_rows_out_of_the_sample_store(tmp_path):
    store, export = sample.sample_store(), write_export(tmp_path / "real.csv", {})
    before = store.read_bytes()
    result = CliRunner().invoke(desk, ["import", str(export), "--store", str(store)])
    assert result.exit_code
    assert "this newsroom file is for invented reports" in result.stderr
    assert store.read_bytes() == before
