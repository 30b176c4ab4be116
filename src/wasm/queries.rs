//! Questions about the cases that a log's filters leave. The front end asks each by the name that it has here.

use super::log::Log;
use super::values::{Answer, blob, each_to_js, from_js, model_from_js, to_js};
use crate::analysis::attributes::{self, AttributeSummary, AttributeValue};
use crate::analysis::compare::{CompareQuery, Comparison, compare};
use crate::analysis::dotted::{Dotted, Grid, dotted};
use crate::analysis::histogram::Bin;
use crate::analysis::lists::{self, CaseRow, Page, Timeline, VariantRow};
use crate::analysis::map::{concurrent, map};
use crate::analysis::overview::Overview;
use crate::analysis::people::people_map;
use crate::analysis::prediction::{Predictor, Surprise};
use crate::analysis::setup::Setup;
use crate::analysis::timing::{ModelFigures, Replay, distribution};
use crate::analysis::{CaseQuery, Filter, Outcome, Selection};
use crate::bound::paths::{Part, Way};
use crate::bound::{NoPaths, bind};
use crate::conform::measures::relevance::{Relevance, relevance};
use crate::export::log_files::{LogFormat, log_parts};
use crate::model::saved::Model;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

const PART_BYTES: usize = 1 << 20;

/// A model that stays in its log's worker, for any number of questions.
#[wasm_bindgen]
pub struct LoadedModel(Model);

#[derive(Deserialize, Tsify)]
pub struct Filters(Vec<Filter>);

#[derive(Serialize, Tsify)]
pub struct VariantPage<'a>(Page<VariantRow<'a>>);

#[derive(Serialize, Tsify)]
pub struct CasePage<'a>(Page<CaseRow<'a>>);

#[derive(Serialize, Tsify)]
pub struct ValuePage<'a>(Page<AttributeValue<'a>>);

#[derive(Serialize, Tsify)]
pub struct NamePairs<'a>(Vec<[&'a str; 2]>);

impl Log {
    /// What the first `filters` leave, or all of them.
    fn after(&self, filters: Option<usize>) -> &Selection {
        self.bench.after(filters.unwrap_or(usize::MAX))
    }

    /// The cases that the selected ones are compared with.
    fn others(&self, CompareQuery { within, against, .. }: CompareQuery) -> Result<Selection, NoPaths> {
        against.map_or_else(|| self.bench.rest(within), |filters| self.bench.under(filters))
    }
}

#[wasm_bindgen]
impl Log {
    /// Replaces the filters, and the setup if one is given. Returns the size of the whole log, and then what each filter leaves.
    #[wasm_bindgen(js_name = setFilters)]
    pub fn set_filters(&mut self, filters: Ts<Filters>, setup: Option<Ts<Setup>>) -> Result<Vec<Ts<Outcome>>, JsError> {
        let setup = setup.map_or_else(|| Ok(self.bench.after(0).setup().clone()), from_js)?;
        self.bench.set_up(setup, from_js(filters)?.0)?;
        each_to_js(&self.bench.outcomes())
    }

    /// Keeps `model` for the questions that take one.
    #[wasm_bindgen(js_name = loadModel)]
    pub fn load_model(&self, model: Ts<Model>) -> Result<LoadedModel, JsError> {
        model_from_js(model).map(LoadedModel)
    }

    /// The selected variants, as miners and checkers take them.
    #[wasm_bindgen(js_name = packedVariants)]
    pub fn packed_variants(&self) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_allocvec(&self.bench.variants(false))?)
    }

    /// The same, to count a model on.
    #[wasm_bindgen(js_name = variantsToCount)]
    pub fn variants_to_count(&self) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_allocvec(&self.bench.variants_to_count())?)
    }

    /// The sorted activities that occur in them.
    pub fn activities(&self) -> Vec<String> {
        self.bench.variants(false).activities().to_vec()
    }

    /// Of what the first `filters` leave, or all of them.
    pub fn overview(&self, filters: Option<usize>) -> Answer<Overview<'static>> {
        to_js(&Overview::of(self.after(filters)))
    }

    pub fn attributes(&self) -> Result<Vec<Ts<AttributeSummary<'static>>>, JsError> {
        each_to_js(&attributes::attributes(self.bench.log()))
    }

    /// The commonest values that contain `search`, among the cases that the first `filters` leave, or all of them.
    pub fn values(
        &self,
        attribute: &str,
        search: &str,
        count: usize,
        filters: Option<usize>,
    ) -> Answer<ValuePage<'static>> {
        to_js(&ValuePage(attributes::values(self.after(filters), attribute, search, count)))
    }

    pub fn variants(&self, from: usize, count: usize) -> Answer<VariantPage<'static>> {
        to_js(&VariantPage(lists::variants(self.bench.selection(), from, count)))
    }

    pub fn cases(&self, query: Ts<CaseQuery>, from: usize, count: usize) -> Answer<CasePage<'static>> {
        to_js(&CasePage(self.bench.cases(from_js(query)?, from, count)?))
    }

    /// Like `cases`, but only those that pass a part of a model.
    #[wasm_bindgen(js_name = casesThrough)]
    pub fn cases_through(
        &self,
        model: &LoadedModel,
        part: Ts<Part>,
        query: Ts<CaseQuery>,
        from: usize,
        count: usize,
    ) -> Answer<CasePage<'static>> {
        let query = CaseQuery { through: Some((model.0.clone(), from_js(part)?)), ..from_js(query)? };
        to_js(&CasePage(self.bench.cases(query, from, count)?))
    }

    pub fn timeline(&self, index: usize) -> Result<Option<Ts<Timeline<'static>>>, JsError> {
        lists::timeline(self.bench.selection(), index).as_ref().map(to_js).transpose()
    }

    pub fn dotted(&self, grid: Ts<Grid>) -> Result<Option<Ts<Dotted<'static>>>, JsError> {
        dotted(self.bench.selection(), from_js(grid)?).as_ref().map(to_js).transpose()
    }

    pub fn compare(&self, query: Ts<CompareQuery>) -> Answer<Comparison> {
        let mut query: CompareQuery = from_js(query)?;
        let (measure, target) = (query.measure.take(), query.target);
        to_js(&compare([self.bench.selection(), &self.others(query)?], measure.as_ref(), target)?)
    }

    /// Given `others`, of the cases that `compare` compares with.
    #[wasm_bindgen(js_name = onModel)]
    pub fn on_model(&self, model: &LoadedModel, others: Option<Ts<CompareQuery>>) -> Answer<ModelFigures> {
        let others = others.map(from_js).transpose()?.map(|query| self.others(query)).transpose()?;
        let cases = others.as_ref().unwrap_or(self.bench.selection());
        to_js(&ModelFigures::of(cases, &*cases.paths(&model.0)?))
    }

    /// Who passes cases to whom.
    #[wasm_bindgen(js_name = peopleMap)]
    pub fn people_map(&self) -> Answer<Model> {
        to_js(&Model::Map(people_map(self.bench.selection())?))
    }

    /// With `all_cases`, filters only hide and trim.
    pub fn map(&self, all_cases: bool) -> Answer<Model> {
        let selection = self.bench.selection();
        to_js(&Model::Map(if all_cases { map(&selection.all_cases()) } else { map(selection) }))
    }

    /// The pairs of activities that a net has side by side, and that the map joins both ways.
    pub fn concurrent(&self, model: &LoadedModel) -> Answer<NamePairs<'static>> {
        to_js(&NamePairs(concurrent(self.bench.selection(), &*self.bench.paths(&model.0)?)))
    }

    pub fn distribution(&self, model: &LoadedModel, part: Ts<Part>) -> Result<Vec<Ts<Bin>>, JsError> {
        each_to_js(&distribution(self.bench.selection(), &*self.bench.paths(&model.0)?, &from_js(part)?))
    }

    pub fn way(&self, model: &LoadedModel, variant: usize) -> Result<Option<Ts<Way>>, JsError> {
        self.bench.paths(&model.0)?.way(variant).as_ref().map(to_js).transpose()
    }

    pub fn replay(&self, model: &LoadedModel, events: usize) -> Answer<Replay> {
        to_js(&Replay::of(self.bench.selection(), &*self.bench.paths(&model.0)?, events))
    }

    pub fn surprises(&self, model: &LoadedModel, limit: usize) -> Result<Vec<Ts<Surprise>>, JsError> {
        let selection = self.bench.selection();
        each_to_js(&Predictor::new(&*bind(&model.0, &selection.projection.variants))?.surprises(selection, limit))
    }

    pub fn relevance(&self, model: &LoadedModel) -> Answer<Relevance> {
        let log = self.bench.variants(false);
        to_js(&relevance(Predictor::new(&*bind(&model.0, &log))?.automaton, &log))
    }

    /// The file of the selected cases.
    #[wasm_bindgen(js_name = logFile)]
    pub fn log_file(&self, format: Ts<LogFormat>) -> Result<Blob, JsValue> {
        blob(log_parts(self.bench.selection(), from_js(format)?, PART_BYTES))
    }
}
