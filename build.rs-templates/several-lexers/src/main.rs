mod query {
    include!(concat!(env!("OUT_DIR"), "/query.rs"));
}

mod settings {
    include!(concat!(env!("OUT_DIR"), "/settings.rs"));
}

use query::QueryKind;
use settings::SettingKind;

fn main() -> serde_json::Result<()> {
    let setting: Vec<SettingKind> = settings::lex("limit = 10 # rows").map(|it| it.kind).collect();
    println!("{setting:?}");

    let query: Vec<QueryKind> = query::lex("WHERE age < 30").map(|it| it.kind).collect();
    let json = serde_json::to_string(&query)?;
    println!("{json}");
    assert_eq!(serde_json::from_str::<Vec<QueryKind>>(&json)?, query);
    Ok(())
}
