//! Every format has the findings, and keeps names as text.

use crate::Desk;

const HOSTILE: &str = r#"
Name: '</title><script>alert(1)</script>'
Packs: [camp]
Runs: 24
Arena: {Gap: 4}
Matrix: {Units: [Imp, Ogre], Budget: 100}
Matchups:
  - Name: '@team | `x` [a](b) <img src=x> ]]>'
    Armies: {'=1+1': {Ogre: 1}, "<b>\"&\u202e;-2": {Imp: 1}}
    Gates: [{Measure: WinRate, Min: 20%}, {Measure: WinRate, Max: 10%}, {Measure: WinRate, Min: 99%}]
    Sweeps: [{Number: '=1+1-Ogre.AttackDamage', Values: [1, 5]}]
"#;

#[test]
fn names_stay_text() {
    let (report, rows) = Desk::new().play_to_rows(HOSTILE);
    assert_eq!(rows[0]["matchup"], "'@team | `x` [a](b) <img src=x> ]]>");
    assert_eq!([&rows[0]["winner"], &rows[0]["side2"]], ["'=1+1", "<b>\"&\\u{202e};'-2"]);

    let (html, junit, markdown) = (report.to_html(), report.to_junit(), report.to_markdown());
    for markup in [&html, &junit] {
        assert!(
            ["<script", "<img", "<b>\"", "]]>", "\u{202e}"].iter().all(|raw| !markup.contains(raw))
        );
        assert!(markup.contains("&lt;img src=x&gt;") && markup.contains("&lt;script&gt;"));
    }
    assert!(markdown.contains(r"| `` @team \| `x` [a](b) <img src=x> ]]> `` |"), "{markdown}");
    assert!(markdown.starts_with("## Balance of `</title><script>alert(1)</script>`: ❌ fail"));
    assert!(!report.to_string().contains('\u{202e}'));
}

#[test]
fn each_format_has_the_gates_and_the_page_has_its_charts() {
    let report = Desk::new().play(HOSTILE);
    assert!(report.to_junit().contains(r#"tests="7" failures="1" errors="0" skipped="1""#));
    assert!(
        report
            .to_string()
            .contains("FAIL: 96 games, 1 gate passed, 1 gate failed, 1 gate undecided.")
    );
    let html = report.to_html();
    for part in ["class=\"heat\"", "<polygon", "Damage dealt", "Units lost", "badge inconclusive"] {
        assert!(html.contains(part), "{part}");
    }
    assert!(["src=\"", "href=", "url(", "NaN"].iter().all(|part| !html.contains(part)));
}
