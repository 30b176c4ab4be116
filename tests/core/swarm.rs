//! The default swarm and the Heuristics Miner, on logs whose process is known.

use crate::nets::{counted, net, noisy_log, structured_net, words};
use crate::reference::references;
use traceflock::bound::bind;
use traceflock::compare::compare;
use traceflock::conform::checker::{Effort, check};
use traceflock::conform::measures::quality::Quality;
use traceflock::log::Variants;
use traceflock::mine::{Front, MineOptions, Miner, MinerKind, ObjectiveKind, SwarmPart, mine};
use traceflock::model::saved::{Model, SavedNet};
use traceflock::random::seeded;
use traceflock::simulate::{SimulateOptions, simulate};

/// Random runs of a net, a share of them with noise.
fn played(transitions: &str, cases: u32, noise: f64) -> Variants {
    simulate(&net(transitions), &SimulateOptions { cases, noise, seed: 3 }).unwrap().variants()
}

fn brief() -> MineOptions {
    MineOptions { effort: 0.2, ..MineOptions::default() }
}

fn as_net(model: &Model) -> &SavedNet {
    let Model::Net(net) = model else { panic!("not a net") };
    net
}

fn picked(log: &Variants, options: &MineOptions) -> SavedNet {
    as_net(mine(log, options).unwrap().picked()).clone()
}

fn quality(model: &SavedNet, log: &Variants) -> Quality {
    check(&bind(&Model::Net(model.clone()), log).petri_net().net, log, Effort::default()).quality().unwrap()
}

fn labels(model: &SavedNet) -> String {
    let mut labels: Vec<&str> = model.tasks.iter().filter_map(|task| task.label.as_deref()).collect();
    labels.sort_unstable();
    labels.concat()
}

fn tangled_log(seed: u32) -> Variants {
    let random = &mut seeded(seed, 0);
    let process = structured_net(random, 10, 6);
    noisy_log(random, &process, 6, 40, 15)
}

#[test]
fn finds_repeated_activities_and_concurrency_in_one_model() {
    let model = picked(&played("a 0>2, b 2>34, c 3>5, d 4>6, b 56>7, e 7>1", 200, 0.0), &brief());
    assert_eq!((model.f_score, labels(&model).as_str()), (Some(1.0), "abbcde"));
    let mut contexts: Vec<_> = model.tasks.iter().filter_map(|task| task.context.as_deref()).collect();
    contexts.sort_unstable();
    assert!(matches!(contexts[..], ["after a", "after c" | "after d"]), "{contexts:?}");
    assert!(model.tasks.iter().all(|task| task.count == 200) && model.arcs.iter().all(|arc| arc.count == 200));
}

#[test]
fn rediscovers_each_reference_model_from_a_noisy_log() {
    for reference in references() {
        let model = picked(&reference.log(0, 0.1), &MineOptions::default());
        let net = bind(&Model::Net(model.clone()), &Variants::default()).petri_net();
        assert!(reference.is_rediscovered_by(&net, model.tasks.len() - 2), "{}", reference.name);
    }
}

#[test]
fn a_long_distance_dependency_takes_the_place_of_copies() {
    let log = counted(&[("acdef", 50), ("bcdeg", 50)]);
    let copies = picked(&log, &MineOptions { without: vec![SwarmPart::Concurrency], ..brief() });
    assert_eq!((copies.f_score, labels(&copies).as_str()), (Some(1.0), "abccddeefg"));
    let model = picked(&log, &MineOptions { start_from: Some(Model::Net(copies)), ..brief() });
    assert_eq!((model.f_score, labels(&model).as_str()), (Some(1.0), "abcdefg"));
}

#[test]
fn a_search_ends_early_once_its_best_net_is_settled() {
    let log = played("a 0>2, b 2>3, c 2>3, d 3>45, e 4>6, f 5>7, g 67>1", 600, 0.2);
    let mut miner = Miner::new(&log, &MineOptions::default(), 0, 1).unwrap();
    let progress = std::iter::repeat_with(|| {
        let reports = miner.step();
        miner.exchange(&[reports]).unwrap()
    });
    let fractions: Vec<f64> =
        progress.take_while(|progress| !progress.done).map(|progress| progress.fraction).collect();
    assert!((fractions.len() as f64) < 0.9 / fractions[0], "{fractions:?}");
}

#[test]
fn a_log_that_fits_a_small_net_still_has_simpler_ones() {
    let front = mine(&counted(&[("abcd", 40), ("acbd", 40), ("aed", 20)]), &brief()).unwrap();
    assert_eq!(as_net(front.picked()).f_score, Some(1.0));
    assert!(front.pick > 1 && as_net(&front.models[0]).fitness < Some(1.0));
}

#[test]
fn a_few_typed_cases_all_fit() {
    assert_eq!(picked(&counted(&[("abcdefg", 9), ("abcdfg", 1)]), &brief()).f_score, Some(1.0));
}

#[test]
fn the_orders_of_three_activities_become_one_block_in_one_move() {
    let orders = ["abcde", "abdce", "acbde", "acdbe", "adbce", "adcbe"].map(|trace| (trace, 50));
    let model = picked(&counted(&orders), &MineOptions { without: vec![SwarmPart::Threads], ..brief() });
    assert_eq!((model.f_score, labels(&model).as_str(), model.arcs.len()), (Some(1.0), "abcde", 8));
}

#[test]
fn sees_through_noise() {
    let process = "a 0>2, b 2>3, c 2>3, d 3>45, e 4>6, f 5>7, g 67>8, h 8>9, _ 8>9, i 9>1";
    let model = picked(&played(process, 600, 0.1), &brief());
    assert_eq!(quality(&model, &played(process, 600, 0.0)), Quality { fitness: 1.0, precision: 1.0 });
}

#[test]
fn keeps_a_rare_path_that_is_not_noise() {
    let model = picked(&counted(&[("abcdefg", 600), ("abhdefg", 350), ("abcdfg", 50)]), &brief());
    assert_eq!(model.f_score, Some(1.0));
    // Of 100,000 cases, about 500 skip f, as many go round again, and as many have noise.
    let mut process = net("a 0>23, b 2>4, c 3>5, d 45>6, e 6>7, f 7>8, _ 7>8, g 8>9, h 9>a, i a>1, _ a>8");
    process.weights = vec![1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.005, 1.0, 1.0, 1.0, 0.005];
    let log = simulate(&process, &SimulateOptions { cases: 100_000, noise: 0.005, seed: 3 }).unwrap().variants();
    let model = picked(&log, &MineOptions::default());
    assert_eq!(quality(&model, &words(&["abcdeghi", "acbdefghghi"])).fitness, 1.0);
    assert!(quality(&model, &words(&["abcefghi"])).fitness < 1.0, "noise is still a deviation");
}

#[test]
fn finds_long_threads_that_loop_share_a_label_and_hold_a_block() {
    let process =
        "a 0>23, b 2>4, c 4>5, x 5>6, d 6>4, e 6>7, f 3>89, g 8>a, h 9>b, i ab>c, x c>d, j d>3, k d>e, l 7e>1";
    let model = picked(&played(process, 500, 0.1), &MineOptions::default());
    let mined = bind(&Model::Net(model), &Variants::default()).petri_net();
    assert_eq!(compare(&net(process), &mined, None).same_language, Some(true));
}

#[test]
fn finds_threads_of_which_at_least_one_runs() {
    let process = "a 0>2, _ 2>34, _ 2>38, _ 2>74, b 3>5, c 5>6, d 6>7, e 4>9, f 9>a, g a>8, h 78>1";
    let model = picked(&played(process, 500, 0.1), &brief());
    let mined = bind(&Model::Net(model), &Variants::default()).petri_net();
    assert_eq!(compare(&net(process), &mined, None).same_language, Some(true));
}

#[test]
fn the_users_knowledge_holds_for_every_net_of_the_front() {
    let log = counted(&[("abcbde", 400), ("abcbfe", 300), ("abzcbde", 1)]);
    let names = |letters: &str| letters.chars().map(String::from).collect();
    for objective in [ObjectiveKind::Description, ObjectiveKind::Score].map(Some) {
        let options = MineOptions { objective, no_copies: true, keep: names("z"), hide: names("f"), ..brief() };
        let front = mine(&log, &options).unwrap();
        for model in front.models.iter().map(as_net) {
            let labels = labels(model);
            assert!(labels.contains('z') && !labels.contains('f') && !labels.contains("bb"), "{labels}");
            assert!(model.omitted.contains(&"f".to_owned()));
        }
        assert_eq!(labels(as_net(front.picked())), "abcdez");
    }
    let refusal = |options| mine(&log, &options).unwrap_err().to_string();
    assert!(refusal(MineOptions { keep: names("q"), ..brief() }).contains("no activity \"q\""));
    assert!(refusal(MineOptions { keep: names("a"), hide: names("a"), ..brief() }).contains("both kept and hidden"));
    assert!(refusal(MineOptions { hide: names("abcdefz"), ..brief() }).contains("Every activity is hidden"));
}

#[test]
fn a_rare_activity_is_noise_only_if_it_has_no_place() {
    let scattered = ["xabcde", "axbcde", "abxcde", "abcxde", "abcdxe", "abcdex"].map(|trace| (trace, 7));
    let log = counted(&[&[("abcde", 900), ("abycde", 42)], &scattered[..]].concat());
    assert_eq!(labels(&picked(&log, &brief())), "abcdey");
    assert!(labels(&picked(&log, &MineOptions { keep: vec!["x".into()], ..brief() })).contains('x'));
}

#[test]
fn prefers_real_concurrency_to_a_sequence_that_scores_better() {
    let process =
        "a 0>234, b 2>5, c 5>6, d 6>7, e 7>8, f 3>9, g 9>a, h a>b, i b>c, j 4>d, k d>e, l e>f, m f>g, n 8cg>1";
    let log = played(process, 60, 0.0);
    let options = MineOptions { effort: 0.05, ..MineOptions::default() };
    let model = picked(&log, &options);
    assert_eq!((model.fitness, labels(&model).as_str(), model.petri_arcs), (Some(1.0), "abcdefghijklmn", 32));
    let by_score = picked(&log, &MineOptions { objective: Some(ObjectiveKind::Score), ..options });
    assert!(by_score.f_score > model.f_score && by_score.fitness < Some(1.0), "{by_score:?}");
}

#[test]
fn the_front_is_sound_ordered_and_scored_as_a_check_scores_it() {
    for seed in 0..6 {
        let log = tangled_log(seed);
        let front = mine(&log, &MineOptions { effort: 0.05, seed, ..MineOptions::default() }).unwrap();
        let models: Vec<&SavedNet> = front.models.iter().map(as_net).collect();
        assert!(models.len() > 1 && models.is_sorted_by(|a, b| a.petri_arcs < b.petri_arcs), "seed {seed}");
        assert!(models.is_sorted_by(|a, b| a.fitness <= b.fitness), "seed {seed}");
        for model in models {
            let Quality { fitness, precision } = quality(model, &log);
            assert_eq!((model.sound, model.fitness, model.precision), (true, Some(fitness), Some(precision)));
            let boxes = labels(model).into_bytes();
            let copies = boxes.chunk_by(|a, b| a == b).map(|same| same.len() - 1);
            assert!(copies.clone().all(|copies| copies < 3) && copies.sum::<usize>() <= 4, "seed {seed}");
            let is_shown = |name: &String| model.tasks.iter().any(|task| task.label.as_ref() == Some(name));
            assert!(log.activities().iter().all(|name| is_shown(name) != model.omitted.contains(name)));
        }
    }
}

#[test]
fn the_pick_explains_a_common_activity_that_the_score_would_drop() {
    // x is in 12% of the cases, at any of six places.
    let mut traces = vec![("abcde", 880)];
    traces.extend(["xabcde", "axbcde", "abxcde", "abcxde", "abcdxe", "abcdex"].map(|trace| (trace, 20)));
    let model = picked(&counted(&traces), &brief());
    let performed: u64 =
        model.tasks.iter().filter(|task| task.label.as_deref() == Some("x")).map(|task| task.count).sum();
    assert!(performed >= 60 && model.omitted.is_empty(), "{model:?}");
}

fn finish(miners: &mut [Miner]) -> Front {
    loop {
        let reports: Vec<_> = miners.iter_mut().rev().map(Miner::step).collect();
        if miners.iter_mut().map(|miner| miner.exchange(&reports).unwrap().done).collect::<Vec<_>>()[0] {
            return miners[miners.len() - 1].front();
        }
    }
}

#[test]
fn any_number_of_workers_gives_the_same_front_and_more_work_never_a_worse_one() {
    let (log, options) =
        (tangled_log(1), MineOptions { effort: 0.02, fitness_weight: Some(0.6), ..MineOptions::default() });
    let mut fronts = Vec::new();
    for workers in [1, 3, 4] {
        let mut miners: Vec<_> =
            (0..workers).map(|worker| Miner::new(&log, &options, worker, workers).unwrap()).collect();
        let first = finish(&mut miners);
        miners.iter_mut().for_each(Miner::keep_improving);
        fronts.push([first, finish(&mut miners)]);
    }
    assert!(fronts.windows(2).all(|pair| pair[0] == pair[1]));
    let best = fronts[0]
        .each_ref()
        .map(|front| quality(as_net(front.models.last().unwrap()), &log).weighted(options.fitness_weight()));
    assert!(best[1] > best[0], "{best:?}");
}

#[test]
fn starts_from_a_given_model_even_if_the_log_has_lost_an_activity() {
    let earlier = picked(&counted(&[("abcbdbe", 9)]), &brief());
    let options = MineOptions { start_from: Some(Model::Net(earlier)), ..brief() };
    let mut miner = Miner::new(&counted(&[("bcbdbe", 9)]), &options, 0, 1).unwrap();
    let seeds = miner.step();
    assert_eq!(miner.exchange(&[seeds]).unwrap().score, 1.0);
}

#[test]
fn held_out_cases_are_measured_but_not_mined() {
    let log = tangled_log(2);
    let options = MineOptions { effort: 0.02, ..MineOptions::default() };
    let (mined, held) = log.hold_out(options.seed);
    let model = picked(&log, &MineOptions { hold_out: true, ..options });
    assert_eq!((mined.cases(), held.cases()), (28, 14));
    assert_eq!(model.fitness, Some(quality(&model, &mined).fitness));
    assert_eq!(model.held_out_fitness, Some(quality(&model, &held).fitness));
}

#[test]
fn copes_with_the_smallest_logs() {
    for traces in [&[("a", 1)][..], &[("", 5), ("a", 5)], &[("aa", 20)], &[("ab", 1), ("ba", 1)]] {
        assert_eq!(picked(&counted(traces), &brief()).f_score, Some(1.0), "{traces:?}");
    }
}

#[test]
fn refuses_a_weight_that_ignores_fitness_or_precision() {
    for fitness_weight in [0.0, 1.0, f64::NAN].map(Some) {
        let error = mine(&counted(&[("a", 1)]), &MineOptions { fitness_weight, ..brief() }).unwrap_err();
        assert!(error.to_string().contains("weight of fitness"));
    }
}

#[test]
fn the_heuristics_miner_finds_choice_concurrency_and_short_loops() {
    let log = played("a 0>23, b 2>4, c 3>5, d 0>45, e 45>6, f 6>6, g 6>7, h 7>8, i 8>7, j 8>1", 400, 0.0);
    let model = picked(&log, &MineOptions { miner: MinerKind::Heuristics, ..MineOptions::default() });
    assert_eq!((model.sound, model.fitness, labels(&model).as_str()), (true, Some(1.0), "abcdefghij"));
    assert!(model.precision > Some(0.9));
}

#[test]
fn refuses_to_hold_out_the_only_events() {
    let log = counted(&[("", 2), ("a", 1)]);
    let seed = (0..100).find(|&seed| log.hold_out(seed).0.events() == 0).unwrap();
    let error = mine(&log, &MineOptions { seed, hold_out: true, ..brief() }).unwrap_err();
    assert!(error.to_string().contains("held out"));
}

fn one_choice_among(activities: u32) -> Variants {
    Variants::from_names((0..activities).map(|activity| ([activity.to_string()], 1)))
}

#[test]
fn refuses_more_activities_than_a_net_can_number() {
    let error = mine(&one_choice_among(66_000), &brief()).unwrap_err();
    assert!(error.to_string().contains("66000 activities"));
}

#[test]
fn the_heuristics_miner_keeps_a_choice_among_thousands_whole() {
    let model = picked(&one_choice_among(2000), &MineOptions { miner: MinerKind::Heuristics, ..brief() });
    assert_eq!((model.tasks[0].outputs.len(), model.f_score), (1, Some(1.0)));
}
