"""`gridway.dask` equals `gridway.Arrows`, for any chunks and on a real cluster."""

import os
from pathlib import Path

import dask
import dask.array as da
import numpy as np
import pytest
import xarray as xr
from distributed import Client, LocalCluster, WorkerPlugin
from numpy.testing import assert_allclose, assert_array_equal

import gridway
from plain import VOID, crossings, mixed_arrows, one_long_loop, rough_heights

RESULTS = ["fates", "basins", "steps", "accumulation"]


def ragged(rng, side):
    """Up to eleven chunks, of which some may be empty."""
    return tuple(np.diff([0, *np.sort(rng.integers(0, side + 1, rng.integers(11))), side]).tolist())


def check(grid, chunks, scheduler="sync"):
    arrows, chunked = gridway.Arrows(grid, encoding="esri"), da.from_array(grid, chunks)
    weights = np.random.default_rng(0).normal(size=grid.shape)
    lazy = [getattr(gridway.dask, name)(chunked) for name in RESULTS]
    lazy.append(gridway.dask.accumulation(chunked, weights=weights))
    *found, weighted = dask.compute(*lazy, scheduler=scheduler)
    for name, values in zip(RESULTS, found, strict=True):
        assert_array_equal(values, getattr(arrows, name)(), name, strict=True)
    assert_allclose(weighted, arrows.accumulation(weights=weights), atol=1e-9)
    assert [(array.chunks, array.dtype) for array in lazy] == [
        (chunked.chunks, values.dtype) for values in [*found, weighted]
    ]


@pytest.mark.parametrize("seed", range(48))
def test_ragged_chunks(seed):
    rng = np.random.default_rng(seed)
    rows, cols = rng.integers(1, [12, 60, 400][seed % 3], 2)
    grid = mixed_arrows(seed, rows, cols).astype(["u1", "f4"][seed % 2])
    check(grid, (ragged(rng, rows), ragged(rng, cols)))


def check_heights(heights, chunks, scheduler="sync", sinks=None):
    place = {"transform": (0.1, 0, 5, 0, -0.1, 60), "crs": "EPSG:4326"}
    land, chunked = gridway.Heights(heights, **place), da.from_array(heights, chunks)
    codes = gridway.dask.arrows(chunked, sinks=sinks, **place)
    lazy = [gridway.dask.filled(chunked, sinks=sinks), codes, gridway.dask.area(codes, nodata=255, **place)]
    filled, codes, area = dask.compute(*lazy, scheduler=scheduler)
    assert [array.chunks for array in lazy] == [chunked.chunks] * 3
    assert_array_equal(filled, np.asarray(land.filled(sinks=sinks)), strict=True)

    arrows = gridway.Arrows(codes, nodata=255, **place)
    assert_array_equal(area, np.asarray(arrows.area()), strict=True)
    assert_array_equal(np.isin(arrows.fates(), [1, 2]), ~np.isnan(heights))
    # Only on level ground may an arrow differ from the one in memory, and then it stays level.
    cells = np.argwhere((codes != np.asarray(land.arrows(sinks=sinks).to_numpy())) & ~np.isnan(heights))
    for ways in (arrows, land.arrows(sinks=sinks)):
        assert_array_equal(filled[tuple(ways.next(cells).T)], filled[tuple(cells.T)])
    assert crossings(codes) == 0


@pytest.mark.parametrize("seed", range(24))
def test_heights_in_ragged_chunks(seed):
    rng = np.random.default_rng(seed)
    rows, cols = rng.integers(1, [12, 60, 300][seed % 3], 2)
    heights = rough_heights(seed, rows, cols).astype(["f8", "f4"][seed // 2 % 2])
    sinks = [(rows // 2, cols // 2)] if seed % 4 == 0 else None
    check_heights(heights, (ragged(rng, rows), ragged(rng, cols)), sinks=sinks)


@pytest.mark.parametrize("chunks", [-1, 1, (1, -1), (-1, 1), (3, 4)])
def test_a_loop_through_every_chunk_and_a_path_as_long(chunks):
    grid = one_long_loop(10, 11)
    check(grid, chunks)
    grid[4, 5] = 0
    check(grid, chunks, "threads")


def test_a_tree_of_three_levels():
    check(one_long_loop(40, 20), (2, 10))
    check(mixed_arrows(4, 5, 140), (3, 2))


def test_nothing_is_computed_until_asked():
    def refuse(block):
        raise AssertionError("computed")

    flow = da.ones((8, 8), chunks=4, dtype="u1").map_blocks(refuse, meta=np.empty((0, 0), "u1"))
    lazy = gridway.dask.accumulation(flow, weights=flow)
    with pytest.raises(AssertionError, match="computed"):
        lazy.compute()


def test_the_graph_is_a_tree_whose_size_does_not_depend_on_the_paths():
    grids = [one_long_loop(32, 32), np.zeros((32, 32), np.uint8)]
    long, short = (gridway.dask.steps(da.from_array(grid, 2)).dask for grid in grids)
    assert len(long) == len(short)
    assert max(map(len, long.get_all_dependencies().values())) == 17


def test_counts_widen_past_32_bits():
    assert gridway.dask.basins(da.ones((65536, 65535), chunks=16384, dtype="u1")).dtype == np.uint32
    assert gridway.dask.basins(da.ones((65536, 65536), chunks=16384, dtype="u1")).dtype == np.uint64


def test_results_for_different_arguments_do_not_collide():
    flow = da.from_array(np.array([[1, 2, 4]]), 1)
    calls = [{}, {"encoding": "whitebox"}, {"nodata": 2}, {"weights": flow}, {"weights": flow + 1}]
    found = dask.compute(*(gridway.dask.accumulation(flow, **call) for call in calls))
    assert [values[0].tolist() for values in found] == [[1, 2, 1], [1, 1, 2], [1, 0, 1], [1, 3, 4], [2, 5, 5]]


def test_masks_bands_and_other_types():
    grid = mixed_arrows(1, 30, 40)
    band = da.from_array(np.ma.masked_equal(np.where(grid == VOID, 99, grid).astype(">f4"), 99)[None], 16)
    lazy = gridway.dask.basins(band)
    assert lazy.chunks == band.chunks
    assert_array_equal(lazy.compute()[0], gridway.Arrows(grid).basins())
    with pytest.warns(UserWarning, match="count as 0"):
        gridway.dask.accumulation(band, weights=band).compute()


def test_a_data_array_keeps_its_coordinates():
    grid = mixed_arrows(1, 30, 40)
    coords = {"y": np.arange(30.0)[::-1], "x": np.arange(40.0), "spatial_ref": 0}
    attrs = {"_FillValue": 99, "grid_mapping": "spatial_ref", "units": "D8"}
    flow = xr.DataArray(np.where(grid == VOID, 99, grid), coords, ("y", "x"), attrs=attrs).chunk(16)
    rain = xr.DataArray(np.arange(1200.0).reshape(30, 40), coords, ("y", "x"))
    found = gridway.dask.accumulation(flow, weights=rain.T)
    assert (found.dims, found.chunks) == (flow.dims, flow.chunks)
    assert found.attrs == {"grid_mapping": "spatial_ref", "_FillValue": pytest.approx(np.nan, nan_ok=True)}
    assert found.coords.equals(flow.coords)
    assert_allclose(found, gridway.Arrows(grid).accumulation(weights=rain))
    assert_allclose(gridway.dask.accumulation(flow, weights=rain[::-1]), found)


def test_bad_input_is_explained():
    flow = da.ones((4, 6), chunks=2, dtype="u1")
    for call, message in [
        (lambda: gridway.dask.fates(flow, encoding="d8"), "choose one of"),
        (lambda: gridway.dask.fates(flow[0]), "2 dimensions"),
        (lambda: gridway.dask.fates(flow[:0]), "empty"),
        (lambda: gridway.dask.fates(flow[flow[:, 0] > 0]), "compute_chunk_sizes"),
        (lambda: gridway.dask.accumulation(flow, weights=flow.T), r"shape \(6, 4\)"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
    with pytest.raises(TypeError, match="must hold integers"):
        gridway.dask.fates(gridway.Arrows("R"))
    flow[3, 5] = 77
    with pytest.raises(ValueError, match=r"cell \(3, 5\) holds 77"):
        gridway.dask.fates(flow).compute()


@pytest.fixture
def client(tmp_path, monkeypatch):
    # Workers must be able to import this file.
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
    # Without an address of its own, the scheduler's web server would listen on every interface.
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    workers = {"n_workers": 2, "threads_per_worker": 1, "processes": True, "local_directory": tmp_path}
    with LocalCluster(**loopback, **workers) as cluster, Client(cluster) as client:
        yield client


@pytest.mark.slow
def test_on_worker_processes(client):
    check(mixed_arrows(7, 500, 400), (130, 90), client)
    check(one_long_loop(200, 200).astype(np.int16), 64, client)
    check_heights(rough_heights(3, 500, 400), (130, 90), client)


class DieOnce(WorkerPlugin):
    """Ends the process of the first worker that is about to run a task of some kind."""

    def __init__(self, kind, marker):
        self.kind, self.marker = kind, marker

    def transition(self, key, start, finish, **details):
        if finish == "executing" and key[0].startswith(self.kind):
            try:
                self.marker.touch(exist_ok=False)
            except FileExistsError:
                return
            os._exit(1)


@pytest.mark.parametrize("kind", ["gridway-push", "gridway-accumulation"])
@pytest.mark.slow
def test_a_worker_dies_in_mid_run(client, tmp_path, kind):
    grid = one_long_loop(300, 300)
    grid[100, 100] = 0
    client.register_plugin(DieOnce(kind, tmp_path / "died"))
    found = client.compute(gridway.dask.accumulation(da.from_array(grid, 50))).result(timeout=120)
    assert (tmp_path / "died").exists()
    assert_array_equal(found, gridway.Arrows(grid).accumulation())
