from concurrent.futures import ThreadPoolExecutor

from byleave.core.scratch import clear_orphans, scratch_folder


def test_clearing_orphans_disturbs_no_folder_in_use_or_on_its_way_out(tmp_path, monkeypatch):
    def use_many():
        for _ in range(300):
            with scratch_folder() as folder:
                (folder / "a.py").write_text("a = 1\n")
                assert (folder / "a.py").read_text() == "a = 1\n"

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with ThreadPoolExecutor(1) as pool:
        using = pool.submit(use_many)
        while not using.done():
            clear_orphans()
    using.result()
    assert not list(tmp_path.glob("byleave-scratch-*/files"))
