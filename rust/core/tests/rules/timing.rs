use coyote_core::adaptive::Adaptation;
use coyote_core::chance::{Timing, Verdict};
use coyote_core::timing::Report;
use coyote_core::window::Time;

fn report_of(late_ms: impl IntoIterator<Item = u32>) -> Report {
    let mut report = Report::default();
    for ms in late_ms {
        let timing = Timing::Late(Time::from_seconds(f64::from(ms) / 1000.0));
        report.record(Verdict { timing, acted: false, mashed: false });
    }
    report
}

fn learned(report: &Report, base: f64) -> f64 {
    Adaptation { history: Some(&report.late), scale: 1.0, bonus: 0.0, min: 0.05, max: 0.25 }.length(base)
}

#[test]
fn the_suggested_window_catches_95_percent() {
    assert_eq!(report_of((1..=20).map(|step| step * 10)).suggested_windows().coyote, 0.19);
    assert_eq!(report_of([600]), Report::default());
}

#[test]
fn a_report_stays_bounded_and_follows_a_player_who_improves() {
    let report = report_of([300; 5000].into_iter().chain([50; 50_000]));
    assert!(report.late.total() <= 4096);
    assert_eq!(report.suggested_windows().coyote, 0.05);
}

#[test]
fn learning_needs_evidence_only_widens_and_keeps_to_the_limits() {
    assert_eq!(learned(&report_of([200; 7]), 0.1), 0.1);
    assert_eq!(learned(&report_of([200; 8]), 0.1), 0.2);
    assert_eq!(learned(&report_of([20; 50]), 0.1), 0.1);
    assert_eq!(learned(&report_of([400; 50]), 0.1), 0.25);
    assert_eq!(learned(&report_of([200; 50]), 0.0), 0.0);
}
