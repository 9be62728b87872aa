use lexgen::Builder;

fn main() -> Result<(), lexgen::Error> {
    Builder::new("settings.tokens").file_name("settings.rs").enum_name("SettingKind").build()?;
    Builder::new("query.tokens")
        .file_name("query.rs")
        .enum_name("QueryKind")
        .visibility("pub(crate)")
        .derive("serde::Serialize, serde::Deserialize")
        .build()
}
