//! Sets of cases as bits, and the counting of a yes-or-no outcome in them.

/// A bit for each case.
pub(super) type Bits = Vec<u64>;

pub(super) fn bits_of(cases: usize, test: &dyn Fn(usize) -> bool) -> Bits {
    let mut bits = vec![0; cases.div_ceil(64)];
    (0..cases).for_each(|case| bits[case / 64] |= u64::from(test(case)) << (case % 64));
    bits
}

pub(super) fn both(one: &Bits, other: &Bits) -> Bits {
    one.iter().zip(other).map(|(one, other)| one & other).collect()
}

/// It may have bits past the last case, which no tally counts.
pub(super) fn not(bits: &Bits) -> Bits {
    bits.iter().map(|word| !word).collect()
}

/// Some cases, and those of them that have the outcome.
#[derive(Clone, Copy, Default)]
pub(super) struct Count {
    pub cases: f64,
    pub matching: f64,
}

impl Count {
    /// The likelihood-ratio statistic G for the outcome having another rate here than in the rest of `whole`. It is
    /// negative where the rate is lower, and its root is about a number of standard errors.
    pub fn contrast(self, whole: Self) -> f64 {
        let rest = Self { cases: whole.cases - self.cases, matching: whole.matching - self.matching };
        let gain = 2.0 * (self.log_likelihood() + rest.log_likelihood() - whole.log_likelihood()).max(0.0);
        if self.matching * whole.cases > whole.matching * self.cases { gain } else { -gain }
    }

    fn log_likelihood(self) -> f64 {
        let term = |count: f64| if count > 0.0 { count * libm::log(count / self.cases) } else { 0.0 };
        term(self.matching) + term(self.cases - self.matching)
    }

    /// The correlation, from -1 to 1, of being here and having the outcome.
    pub fn correlation(self, whole: Self) -> f64 {
        let margins = self.cases * (whole.cases - self.cases) * whole.matching * (whole.cases - whole.matching);
        (self.matching * whole.cases - self.cases * whole.matching) / libm::sqrt(margins)
    }
}

/// Cases with weights. Plane n has those whose weight has bit n, so a log without weights needs one.
pub(super) struct Tally {
    /// Each with those of its cases that have the outcome.
    planes: Vec<[Bits; 2]>,
}

impl Tally {
    pub fn new(weights: &[u32], outcome: &Bits) -> Self {
        let planes = u32::BITS - weights.iter().fold(0, |all, weight| all | weight).leading_zeros();
        let plane = |bit| {
            let cases = bits_of(weights.len(), &|case| weights[case] >> bit & 1 == 1);
            let matching = both(&cases, outcome);
            [cases, matching]
        };
        Self { planes: (0..planes).map(plane).collect() }
    }

    /// Those of its cases that are in `set`.
    pub fn within(&self, set: &Bits) -> Self {
        Self { planes: self.planes.iter().map(|[cases, matching]| [both(cases, set), both(matching, set)]).collect() }
    }

    pub fn whole(&self) -> Count {
        self.count(&vec![u64::MAX; self.planes.first().map_or(0, |[cases, _]| cases.len())])
    }

    #[inline(never)]
    pub fn count(&self, set: &Bits) -> Count {
        let common = |plane: &Bits| plane.iter().zip(set).map(|(a, b)| (a & b).count_ones()).sum::<u32>() as f64;
        self.planes.iter().rfold(Count::default(), |sum, [cases, matching]| Count {
            cases: 2.0 * sum.cases + common(cases),
            matching: 2.0 * sum.matching + common(matching),
        })
    }
}
