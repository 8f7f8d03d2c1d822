//! The page's pictures: the heat map, curves with their intervals, and breakdowns.

use super::html::escaped;
use super::{Estimate, Figure, Matchup, Matrix, Point, words};
use crate::Measure;
use crate::stats::rounded;

/// A curve's frame, in the units of its view box.
const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 250.0;
const PLOT_X: [f64; 2] = [46.0, WIDTH - 18.0];
const PLOT_Y: [f64; 2] = [HEIGHT - 44.0, 12.0];
/// The style sheet has this many colours for sides.
const SIDE_COLOURS: usize = 4;

pub fn heat_map(matrix: &Matrix) -> String {
    let names = matrix.units.iter().map(|unit| format!("<th>{}</th>", escaped(unit)));
    let mut out =
        format!(r#"<table class="heat"><tr><td></td>{}</tr>"#, names.clone().collect::<String>());
    for (row, name) in names.enumerate() {
        let cells = (0..matrix.units.len()).map(|column| heat(matrix.at(row, column)));
        out += &format!("<tr>{name}{}</tr>\n", cells.collect::<String>());
    }
    out + r#"</table><p class="scale">row loses <i></i> row wins</p>"#
}

fn heat(cell: Option<(Estimate, &Matchup)>) -> String {
    let Some((rate, result)) = cell else { return r#"<td class="self"></td>"#.into() };
    let class = if rate.mean >= 0.5 { "wins" } else { "loses" };
    let (heat, percent) = ((rate.mean - 0.5).abs() * 200.0, rate.mean * 100.0);
    let range = |[low, high]: [f64; 2]| format!("{:.0}–{:.0}", low * 100.0, high * 100.0);
    let interval = rate.interval.map_or("one game".into(), range);
    let title = escaped(result.armies.as_ref().unwrap_or(&result.name));
    format!(
        r#"<td class="{class}" style="--heat:{heat:.0}%" title="{title}">{percent:.0}%<small>{interval}</small></td>"#
    )
}

/// The win rate and the length of a game, along a number.
pub fn curves(points: &[Point], number: &str, side: &str, wanted: f64) -> String {
    let series = |measure, side| {
        points.iter().map(|it| (it.value, it.result.estimate(measure, side))).collect::<Vec<_>>()
    };
    let rates = curve(
        &format!("{side} win rate"),
        number,
        &series(Measure::WinRate, Some(side)),
        Some(wanted),
    );
    let lengths = curve("Seconds in a game", number, &series(Measure::Seconds, None), None);
    format!(r#"<div class="charts">{rates}{lengths}</div>"#)
}

/// A curve of rates has a line at the one that is wanted.
fn curve(title: &str, number: &str, series: &[(f64, Estimate)], wanted: Option<f64>) -> String {
    let measure = if wanted.is_some() { Measure::WinRate } else { Measure::Seconds };
    let highest = series.iter().map(|(_, estimate)| estimate.ends()[1]).fold(1.0, f64::max);
    let y_step = if wanted.is_some() { 0.25 } else { round_step(highest) };
    let y_range = [0.0, (highest / y_step).ceil() * y_step];
    let (first, last) = (series[0].0, series[series.len() - 1].0);
    let x_range = if first < last { [first, last] } else { [first - 1.0, first + 1.0] };
    let (x, y) = (|value| project(value, x_range, PLOT_X), |value| project(value, y_range, PLOT_Y));

    let ([left, right], [bottom, _]) = (PLOT_X, PLOT_Y);
    let rule = |class: &str, y: f64| format!(r#"<path class="{class}" d="M{left} {y}H{right}"/>"#);
    let label = |class: &str, x: f64, y: f64, text: &str| {
        format!(r#"<text class="{class}" x="{x}" y="{y}">{text}</text>"#)
    };
    let mut svg = String::new();
    for mark in marks(y_range, y_step) {
        svg += &(rule("grid", y(mark))
            + &label("y", left - 8.0, y(mark), &words::bound(measure, mark)));
    }
    for mark in marks(x_range, round_step(x_range[1] - x_range[0])) {
        svg += &label("x", x(mark), bottom + 18.0, &mark.to_string());
    }
    svg += &label("x", left.midpoint(right), HEIGHT - 6.0, &escaped(number));
    svg.extend(wanted.map(|wanted| rule("wanted", y(wanted))));

    let corner = |value: f64, height: f64| format!("{},{} ", x(value), y(height));
    let edge = |end: usize| series.iter().map(move |(value, it)| corner(*value, it.ends()[end]));
    let band: String = edge(0).chain(edge(1).rev()).collect();
    let line: String = series.iter().map(|(value, it)| corner(*value, it.mean)).collect();
    svg += &format!(r#"<polygon points="{band}"/><polyline points="{line}"/>"#);
    for &(value, estimate) in series {
        let (x, y, hint) = (x(value), y(estimate.mean), words::estimate(measure, estimate));
        svg +=
            &format!(r#"<circle cx="{x}" cy="{y}" r="3"><title>{value}: {hint}</title></circle>"#);
    }
    let title = escaped(title);
    format!(
        r#"<figure><figcaption>{title}</figcaption><svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{title}">{svg}</svg></figure>"#
    )
}

fn project(value: f64, [least, most]: [f64; 2], [from, to]: [f64; 2]) -> f64 {
    ((from + (value - least) / (most - least) * (to - from)) * 10.0).round() / 10.0
}

/// 1, 2 or 5 times a power of ten, giving up to six marks.
fn round_step(span: f64) -> f64 {
    let unit = 10_f64.powf((span / 6.0).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|it| it * unit)
        .into_iter()
        .find(|step| span / step <= 6.0)
        .unwrap_or(10.0 * unit)
}

fn marks([least, most]: [f64; 2], step: f64) -> impl Iterator<Item = f64> {
    let (first, last) = (rounded(least / step).ceil() as i64, rounded(most / step).floor() as i64);
    (first..=last).map(move |mark| rounded(mark as f64 * step))
}

/// Bars for whatever was dealt, built, lost, gained or spent in a game.
pub fn breakdowns(result: &Matchup) -> String {
    let charts = [
        (Measure::Damage, "Damage dealt"),
        (Measure::Lost, "Units lost"),
        (Measure::Built, "Units built"),
        (Measure::Gained, "Resources gained"),
        (Measure::Spent, "Resources spent"),
    ];
    let charts = charts.into_iter().filter_map(|(measure, title)| bars(result, measure, title));
    format!(r#"<div class="charts">{}</div>"#, charts.collect::<String>())
}

fn bars(result: &Matchup, measure: Measure, title: &str) -> Option<String> {
    let is_part = |it: &&Figure| it.column.measure == measure && !it.column.is_headline();
    let mut parts: Vec<_> = result.figures.iter().filter(is_part).collect();
    let side_of =
        |it: &Figure| result.sides.iter().position(|side| Some(side) == it.column.side.as_ref());
    parts.sort_by(|a, b| {
        side_of(a).cmp(&side_of(b)).then(b.estimate.mean.total_cmp(&a.estimate.mean))
    });
    let longest =
        parts.iter().map(|it| it.estimate.ends()[1]).reduce(f64::max)?.max(f64::MIN_POSITIVE);
    let bar = |part: &&Figure| {
        let Figure { column, estimate } = part;
        let [mean, low, high] =
            [estimate.mean, estimate.ends()[0], estimate.ends()[1]].map(|it| it / longest * 100.0);
        let name = |name: Option<&String>| escaped(name.map_or("", String::as_str));
        let (side, subject) =
            (name(column.side.as_ref()), name(column.units.as_ref().or(column.attribute.as_ref())));
        let colour = side_of(part).unwrap_or(0) % SIDE_COLOURS;
        let (hint, value) = (words::estimate(measure, *estimate), words::number(estimate.mean));
        format!(
            r#"<span><small>{side}</small> {subject}</span><div class="side{colour}" title="{hint}"><b style="width:{mean:.1}%"></b><i style="left:{low:.1}%;width:{:.1}%"></i></div><span>{value}</span>"#,
            high - low
        )
    };
    let bars: String = parts.iter().map(bar).collect();
    Some(format!(
        r#"<figure><figcaption>{title} in a game</figcaption><div class="bars">{bars}</div></figure>"#
    ))
}
