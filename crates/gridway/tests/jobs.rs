//! Jobs give what the calls in memory give, tell their notes, and change no file unless they succeed.
#![cfg(feature = "io")]

use std::fs;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::SystemTime;

use gridway::{
    Arrow, Arrows, BreachJob, Encoding, ErrorKind, EscapeJob, Grid, Input, Layer, Moves, RepairJob, Result,
    Walls,
};

const PLACE: [f64; 6] = [30.0, 0.0, 5e5, 0.0, -30.0, 5.2e6];

/// Wide enough for several tiles, with stops, voids and loops.
fn write_arrows(path: &Path) -> Arrows {
    let codes = [1u8, 4, 1, 2, 4, 16, 64, 1, 4, 0, 247];
    let cells =
        Grid::from_fn(300, 700, |cell| codes[(cell.row * 31 + cell.col).pow(2) / 7 % codes.len()]).unwrap();
    let builder = Arrows::builder().encoding(Encoding::Esri).transform(PLACE).crs("EPSG:32632");
    builder.slice(300, 700, cells.as_slice()).unwrap().write_codes(path, Encoding::Esri).unwrap();
    Arrows::read(path).unwrap()
}

#[track_caller]
fn assert_same_file(path: &Path, write: impl FnOnce(&Path) -> Result<Vec<String>>) {
    let other = path.with_file_name("other").with_extension(path.extension().unwrap());
    write(&other).unwrap();
    assert!(fs::read(path).unwrap() == fs::read(other).unwrap(), "{} differs", path.display());
}

/// The grid of these tests has a place and loops, which earns it one warning.
fn no_other_note(note: gridway::Note) {
    assert!(note.to_string().contains("as no landscape does"), "unexpected note: {note}");
}

#[test]
fn layers_under_a_budget_equal_the_results_in_memory() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name).with_extension("tif");
    let arrows = write_arrows(&at("flow"));
    let tiled = Layer::ALL.iter().filter(|layer| !layer.needs_whole_grid());
    let job = tiled.fold(EscapeJob::new(at("flow")), |job, &layer| job.layer(layer, at(layer.name())));
    let report = job.memory(1 << 30).run(no_other_note).unwrap();

    assert_eq!((report.shape, report.summary), (arrows.shape(), arrows.summary().unwrap()));
    assert!(report.summary.loops > 0 && report.summary.void > 0);
    assert_same_file(&at("fates"), |path| arrows.fates()?.write_codes(path));
    assert_same_file(&at("basins"), |path| arrows.basins::<u32>()?.write(path));
    assert_same_file(&at("steps"), |path| arrows.steps::<u32>()?.write(path));
    assert_same_file(&at("accumulation"), |path| arrows.accumulation::<u32>()?.write(path));
}

#[test]
fn outlets_weights_lists_and_pictures_equal_the_results_in_memory() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let arrows = write_arrows(&at("flow.tif"));
    let rain = Grid::from_fn(300, 700, |cell| cell.col as f32 / 4.0).unwrap();
    rain.write(at("rain.npy")).unwrap();
    EscapeJob::new(at("flow.tif"))
        .layer(Layer::BASINS, at("basins.asc"))
        .outlets([(5, 5), (200, 600)])
        .layer(Layer::ACCUMULATION, at("sums.tif"))
        .weights(at("rain.npy"))
        .loops(at("loops.json"))
        .trace((9, 9), at("trace.csv"))
        .picture(at("outlets.png"))
        .run(no_other_note)
        .unwrap();
    EscapeJob::new(at("flow.tif")).picture(at("map.png")).run(no_other_note).unwrap();

    assert_same_file(&at("basins.asc"), |path| {
        arrows.outlet_basins::<u32>([(5, 5), (200, 600)])?.write(path)
    });
    assert_same_file(&at("sums.tif"), |path| arrows.weighted_accumulation(&rain)?.write(path));
    assert_same_file(&at("loops.json"), |path| arrows.write_loops(path, &arrows.loops()?));
    assert_same_file(&at("trace.csv"), |path| arrows.write_cells(path, &arrows.trace((9, 9))?));
    assert!(fs::read(at("map.png")).unwrap() == arrows.picture().unwrap().png());
    assert!(fs::read(at("map.png")).unwrap() != fs::read(at("outlets.png")).unwrap());
}

#[test]
fn a_breach_job_equals_a_search() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let reading = Walls::builder().solid([2]).transform(PLACE);
    let job = BreachJob::new("../../samples/rooms.csv").reading(reading.clone()).moves(Moves::Diagonal);
    let job = job.route(at("way.json")).costs(at("costs.tif")).arrows(at("back.tif")).picture(at("way.svg"));
    let walls = reading.read("../../samples/rooms.csv").unwrap();
    let search = walls.search((0, 0)).moves(Moves::Diagonal);
    let route = search.route().unwrap().unwrap();

    for algorithm in BreachJob::algorithms() {
        let report = job.clone().algorithm(algorithm).run(no_other_note).unwrap();
        assert_eq!((report.walls, report.route.as_ref()), (Some(2), Some(&route)));
    }
    assert_eq!(route.broken, [(2, 1).into(), (3, 3).into()]);
    assert_same_file(&at("way.json"), |path| walls.write_cells(path, &route.cells));
    assert_same_file(&at("costs.tif"), |path| search.costs()?.write(path));
    assert_same_file(&at("back.tif"), |path| search.arrows()?.write_codes(path, Encoding::Esri));
    assert_eq!(fs::read_to_string(at("way.svg")).unwrap(), walls.route_picture(&route).unwrap().svg());
}

#[test]
fn the_encoding_is_doubted_however_the_grid_comes() {
    // As esri, the first two cells point at each other.
    let (text, codes) = ("1,16,4\n", [1u8, 16, 4]);
    let mut heard = Vec::new();
    EscapeJob::new(Input::bytes(text)).run(|note| heard.push(note)).unwrap();
    RepairJob::new(Input::bytes(text)).run(|note| heard.push(note)).unwrap();
    assert!(heard.len() == 2 && heard[0] == heard[1] && heard[0].is_warning());
    assert!(heard[0].to_string().contains("Encoding::Whitebox"));

    let read = Arrows::builder().read_from(&Input::bytes(text));
    for arrows in [text.parse(), Arrows::from_slice(1, 3, &codes), read] {
        assert_eq!(arrows.unwrap().notes(), [heard[0].to_string()]);
    }
    assert!(Arrows::builder().encoding(Encoding::Esri).slice(1, 3, &codes).unwrap().notes().is_empty());
}

#[test]
fn bad_settings_are_named_as_rust_spells_them() {
    let job = EscapeJob::new(Input::bytes("RR"));
    let error = |job: EscapeJob| job.run(no_other_note).unwrap_err().to_string();
    assert!(error(job.clone().algorithm("deque")).contains("choose one of tiles, simulate"));
    assert!(error(job.clone().memory(1 << 30).loops("-")).ends_with("leave out .loops() or .memory()"));

    assert!(error(job.clone().outlets([(0, 0)])).ends_with("no effect without the layer basins"));

    let too_little = error(job.clone().memory(1000));
    let least = too_little.split_once("the least is .memory(").unwrap().1.trim_end_matches(')');
    // Other tests share this process, so what it holds may have grown since.
    assert_eq!(
        job.memory(least.parse::<u64>().unwrap() + (500 << 20)).run(no_other_note).unwrap().summary.escaping,
        2
    );
}

#[test]
fn a_job_that_is_cancelled_at_any_point_changes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    write_arrows(&at("flow.tif"));
    fs::write(at("steps.npy"), "earlier").unwrap();
    let job = EscapeJob::new(at("flow.tif")).layer(Layer::STEPS, at("steps.npy")).loops(at("loops.csv"));
    for reports in 0.. {
        let mut left = reports;
        let listener = move |now: gridway::Progress| {
            assert!(now.done <= now.total);
            left -= 1;
            if left < 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let Err(error) = gridway::watch(listener, || job.run(no_other_note)) else {
            assert!(reports > 3 && at("loops.csv").exists());
            return;
        };
        assert_eq!(error.kind(), ErrorKind::Cancelled);
        assert_eq!(fs::read_to_string(at("steps.npy")).unwrap(), "earlier");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}

#[test]
fn a_repair_job_equals_a_repair() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let arrows = write_arrows(&at("flow.tif"));
    let report = RepairJob::new(at("flow.tif")).output(at("free.tif")).run(no_other_note).unwrap();
    let repair = arrows.repair().all().unwrap();
    let written = Arrows::read(at("free.tif")).unwrap();
    assert_eq!((report.changes, written.transform()), (Some(repair.changes), Some(PLACE)));
    assert!(written == repair.arrows && written.get(repair.cells[0]) != Some(Arrow::Void));
}

#[test]
fn an_input_that_is_overwritten_in_mid_run_is_named_as_changed() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    Grid::from_fn(3000, 3000, |_| 4u8).unwrap().write(at("flow.npy")).unwrap();
    let other: Vec<u8> =
        fs::read(at("flow.npy")).unwrap().into_iter().map(|byte| if byte == 4 { 64 } else { byte }).collect();
    let job = EscapeJob::new(at("flow.npy")).layer(Layer::STEPS, at("steps.npy")).memory(1 << 30);
    let mut rewrite = Some((at("flow.npy"), other));
    let listener = move |now: gridway::Progress| {
        if let Some((path, bytes)) = rewrite.take_if(|_| now.done > 0) {
            let mut file = fs::File::options().write(true).open(path).unwrap();
            file.write_all(&bytes).unwrap();
            // The clock of a file system may be too coarse to tell.
            file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
        ControlFlow::Continue(())
    };
    let error = gridway::watch(listener, || job.run(no_other_note)).unwrap_err();
    assert!(error.to_string().contains("the file changed while it was being read"), "{error}");
    assert!(!at("steps.npy").exists());
}
