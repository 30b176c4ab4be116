//! The core in a browser's dedicated worker, with its SIMD instructions. tests/browser/worker.test.ts runs this.
#![cfg(target_arch = "wasm32")]

use traceflock::log::Variants;
use traceflock::mine::{Front, MineOptions, Miner, MinerKind};
use traceflock::model::saved::Model;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_dedicated_worker);

fn mine_on(workers: u32, miner: MinerKind) -> Front {
    let log = Variants::from_names([("a b c d", 40), ("a c b d", 40), ("a e d", 20)].map(|(t, n)| (t.split(' '), n)));
    let options = MineOptions { miner, effort: 0.2, ..MineOptions::default() };
    let mut shares: Vec<_> = (0..workers).map(|worker| Miner::new(&log, &options, worker, workers).unwrap()).collect();
    loop {
        let reports: Vec<_> = shares.iter_mut().map(Miner::step).collect();
        let progress: Vec<_> = shares.iter_mut().map(|share| share.exchange(&reports).unwrap()).collect();
        if progress[0].done {
            return shares[0].front();
        }
    }
}

#[wasm_bindgen_test]
fn the_swarm_finds_an_exact_net() {
    let Model::Net(net) = mine_on(1, MinerKind::Swarm).picked().clone() else { panic!("expected a net") };
    assert_eq!((net.sound, net.fitness, net.precision), (true, Some(1.0), Some(1.0)));
}

#[wasm_bindgen_test]
fn the_models_do_not_depend_on_how_islands_are_dealt_out() {
    for miner in [MinerKind::Swarm, MinerKind::Skeletal] {
        assert_eq!(mine_on(1, miner), mine_on(3, miner));
    }
}
