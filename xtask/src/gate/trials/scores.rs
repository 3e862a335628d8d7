//! The trials' tables, and whether the gate met its targets.

use std::collections::BTreeSet;

use anyhow::Result;
use fewest_harness::{median, range};

use super::edit::Edit;
use super::store::{Cost, Machine, Store};
use crate::Status;
use crate::gate::judge::Change;
use crate::gate::summary::Summary;
use crate::report::Table;
use crate::report::units::or_blank;

/// An edit that costs this much must fail the gate in nine runs of ten.
const MUST_BE_CAUGHT: f64 = 1.15;

pub fn print(store: &Store, edits: &[Edit]) -> Result<Status> {
    let mut slowing = Table::new(&[
        "<edit",
        "real cost",
        "<caught by",
        "failed, quiet",
        "failed, loaded",
        "clean pass, loaded",
    ]);
    let mut harmless = Table::new(&[
        "<edit",
        "passed, quiet",
        "undecided rows",
        "identical rows",
        "median run",
        "longest run",
        "failed, loaded",
    ]);
    let (mut is_met, mut harmless_runs) = (true, Vec::new());
    for edit in edits {
        let (quiet, loaded) =
            (store.runs(edit, Machine::Quiet)?, store.runs(edit, Machine::Loaded)?);
        if edit.slows.is_some() {
            let cost = store.cost(edit)?;
            let is_clean = |run: &Summary| run.passed && run.is_complete();
            let is_small = |it: &Cost| it.heap.unwrap_or(0.0).max(it.time.value) < MUST_BE_CAUGHT;
            let missed = quiet.iter().filter(|run| run.passed).count();
            is_met &= cost.as_ref().is_some_and(is_small)
                || (10 * missed <= quiet.len() && !loaded.iter().any(is_clean));
            slowing.push([
                edit.name.clone(),
                or_blank(cost, describe),
                measures_that_grew(&quiet),
                share(&quiet, |run| !run.passed),
                share(&loaded, |run| !run.passed),
                share(&loaded, is_clean),
            ]);
        } else {
            is_met &= quiet.iter().chain(&loaded).all(|run| run.passed);
            let rows = || quiet.iter().flat_map(|run| &run.rows);
            let identical = rows().filter(|row| row.is_identical()).count();
            let undecided: usize = quiet.iter().map(|run| run.undecided).sum();
            let seconds: Vec<f64> = quiet.iter().map(|run| run.seconds).collect();
            let longest = range(seconds.iter().copied()).map(|(_, most)| most);
            harmless.push([
                edit.name.clone(),
                share(&quiet, |run| run.passed),
                format!("{undecided} of {}", rows().count()),
                identical.to_string(),
                or_blank(longest, |_| format!("{:.0} s", median(&seconds))),
                or_blank(longest, |it| format!("{it:.0} s")),
                share(&loaded, |run| !run.passed),
            ]);
            harmless_runs.extend(quiet);
        }
    }
    let sum = |count: fn(&Summary) -> usize| harmless_runs.iter().map(count).sum::<usize>();
    is_met &= 10 * sum(|run| run.undecided) <= sum(|run| run.rows.len());
    print!("\n{}\n{}", slowing.markdown(), harmless.markdown());
    Ok(Status::passed_if(is_met))
}

fn share(runs: &[Summary], counts: impl Fn(&Summary) -> bool) -> String {
    format!("{} of {}", runs.iter().filter(|run| counts(run)).count(), runs.len())
}

pub fn describe(Cost { time, heap }: Cost) -> String {
    format!("{:.2}× time{}", time.value, or_blank(heap, |heap| format!(", {heap:.2}× heap")))
}

fn measures_that_grew(runs: &[Summary]) -> String {
    let mut measures = BTreeSet::new();
    for row in runs.iter().flat_map(|run| &run.rows).filter(|row| row.fails) {
        let Some(costs) = row.costs() else {
            measures.insert("a failed run");
            continue;
        };
        let all =
            [("instructions", costs.instructions), ("time", costs.time), ("heap", costs.memory)];
        let grown =
            all.into_iter().filter(|(_, it)| it.is_some_and(|it| it.change == Change::More));
        measures.extend(grown.map(|(measure, _)| measure));
    }
    Vec::from_iter(measures).join(", ")
}
