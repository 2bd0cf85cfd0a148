//! What the Android manifest must say. Nothing here needs a phone.

/// Android restarts an activity on any change that it does not claim, and the game with it.
#[test]
fn the_activity_claims_every_configuration_change() {
    const CHANGES: &str = "colorMode density fontScale fontWeightAdjustment keyboard \
        keyboardHidden layoutDirection locale mcc mnc navigation orientation screenLayout \
        screenSize smallestScreenSize touchscreen uiMode";
    let mut lines = include_str!("../../Cargo.toml").lines();
    let claimed = lines
        .find_map(|line| line.strip_prefix("config_changes = "))
        .unwrap();
    let claimed: Vec<_> = claimed.trim_matches('"').split('|').collect();
    assert_eq!(claimed, CHANGES.split_whitespace().collect::<Vec<_>>());
}
