//! Measures by dimensions, their causes, and the setup that they hold under.

use super::log::Log;
use super::values::{Answer, each_to_js, from_js, to_js};
use crate::analysis::breakdown::{Breakdown, BreakdownQuery, Flow, Period, flow};
use crate::analysis::calendar::Calendar;
use crate::analysis::setup::Setup;
use crate::analysis::why::{Explanation, WhyQuery, why};
use crate::analysis::{Filter, Outcome};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Log {
    /// Replaces one field of the setup with that of `given`. Returns what `setFilters` does.
    pub fn adjust(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "keyof Setup")] field: &str,
        given: Ts<Setup>,
    ) -> Result<Vec<Ts<Outcome>>, JsError> {
        let Setup { calendar, ends, resource } = from_js(given)?;
        self.bench.adjust(|setup| match field {
            "calendar" => setup.calendar = calendar,
            "ends" => setup.ends = ends,
            _ => setup.resource = resource,
        })?;
        each_to_js(&self.bench.outcomes())
    }

    pub fn calendar(&self) -> Result<Option<Ts<Calendar>>, JsError> {
        self.bench.selection().setup().calendar.as_ref().map(to_js).transpose()
    }

    pub fn breakdown(&self, query: Ts<BreakdownQuery>, from: usize, count: usize) -> Answer<Breakdown<'static>> {
        to_js(&self.bench.breakdown(from_js(query)?)?.rows(self.bench.selection(), from, count))
    }

    /// The rows among the `most` groups of each dimension that have the most cases.
    pub fn busiest(&self, query: Ts<BreakdownQuery>, most: usize) -> Answer<Breakdown<'static>> {
        to_js(&self.bench.breakdown(from_js(query)?)?.busiest(self.bench.selection(), most))
    }

    /// The filters that keep the cases of the row with this `group`.
    #[wasm_bindgen(js_name = groupFilters)]
    pub fn group_filters(&self, query: Ts<BreakdownQuery>, by: u32, across: u32) -> Result<Vec<Ts<Filter>>, JsError> {
        each_to_js(&from_js(query)?.filters(self.bench.selection(), [by, across])?)
    }

    pub fn flow(&self, period: Ts<Period>) -> Result<Vec<Ts<Flow>>, JsError> {
        each_to_js(&flow(self.bench.selection(), from_js(period)?))
    }

    pub fn why(&self, query: Ts<WhyQuery>) -> Answer<Explanation> {
        to_js(&why(self.bench.selection(), &from_js(query)?)?)
    }
}
