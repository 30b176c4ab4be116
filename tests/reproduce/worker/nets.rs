//! The runs of the PSOMiner paper's section 5.

use crate::Answer;
use crate::reference::Reference;
use serde::Deserialize;
use serde_json::json;
use std::error::Error;
use traceflock::bound::bind;
use traceflock::compare::compare;
use traceflock::conform::checker::{Effort, check};
use traceflock::conform::soundness::{Soundness, soundness};
use traceflock::log::Variants;
use traceflock::mine::paper::{Fittest, PaperSearch};
use traceflock::mine::{MineOptions, MinerKind, mine};
use traceflock::model::named::NamedNet;
use traceflock::model::pnml::read_pnml;
use traceflock::model::reduce::reduce;
use traceflock::model::saved::Model;

/// For the soundness and the alignments of one net, in units of about a nanosecond.
const WORK: u64 = 5_000_000_000;

/// Where a net comes from.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    /// One of our miners.
    Options(Box<MineOptions>),
    /// A peer, which has mined the same log.
    Pnml(String),
}

struct Mined {
    model: NamedNet,
    /// Silent ones included, start and end not.
    tasks: usize,
    fittest: Option<Fittest>,
}

fn mined(log: &Variants, source: &Source) -> Result<Mined, Box<dyn Error>> {
    Ok(match source {
        Source::Options(options) if options.preset.is_some() || options.miner == MinerKind::Genetic => {
            let fittest = PaperSearch::new(log.clone(), None, options).finish();
            let model = NamedNet::new(fittest.matrix.to_net(), log.activities().to_vec());
            Mined { model, tasks: fittest.matrix.tasks.len() - 2, fittest: Some(fittest) }
        }
        Source::Options(options) => {
            let front = mine(log, options)?;
            let Model::Net(net) = front.picked() else { return Err("this miner finds no nets".into()) };
            Mined {
                model: bind(front.picked(), &Variants::default()).petri_net(),
                tasks: net.tasks.len() - 2,
                fittest: None,
            }
        }
        Source::Pnml(text) => {
            let model = read_pnml(text)?;
            // Silent steps that only start, end, split or join should not count against a peer.
            Mined { tasks: reduce(model.net.clone()).transitions.len(), model, fittest: None }
        }
    })
}

/// Mines the reference's log. Behaviour is compared on the clean log of the same seed.
pub fn rediscover(reference: &Reference, seed: u32, noise: f64, source: &Source) -> Answer {
    let Mined { model, tasks, fittest } = mined(&reference.log(seed, noise), source)?;
    let compared = compare(&reference.model, &model, Some(&reference.log(seed, 0.0)));
    let same_language = compared.same_language == Some(true);
    Ok(json!({
        "rediscovered": same_language && reference.is_rediscovered_by(&model, tasks),
        "sameLanguage": same_language,
        "complete": compared.same_language.is_some() && compared.f_score.is_some(),
        "bp": compared.behavioural_precision,
        "br": compared.behavioural_recall,
        "sp": compared.structural_precision,
        "sr": compared.structural_recall,
        "fScore": compared.f_score,
        "fitness": fittest.as_ref().map(|fittest| fittest.fitness),
        "generation": fittest.map(|fittest| fittest.generation),
    }))
}

/// Only a sound net has scores.
pub fn score(log: &Variants, source: &Source) -> Answer {
    let net = mined(log, source)?.model.over(log.activities()).net;
    let sound = soundness(&net, WORK) == Soundness::Sound;
    let quality = sound.then(|| check(&net, log, Effort { work: WORK, ..Effort::default() }).quality()).flatten();
    Ok(json!({
        "sound": sound,
        "fitness": quality.map(|quality| quality.fitness),
        "precision": quality.map(|quality| quality.precision),
        "fScore": quality.map(|quality| quality.f_score()),
    }))
}
