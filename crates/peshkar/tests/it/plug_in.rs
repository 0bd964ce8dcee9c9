use peshkar::{
    Analyzer, Entity, EntityTagger, Label, Model, Options, Outline, PlugIn, RoleTagger, Tagger,
    Text,
};

struct Ships;

impl Tagger for Ships {}

impl EntityTagger for Ships {
    fn entities(&self, text: &Text) -> Vec<Entity> {
        let ship = |(at, name): (usize, &str)| Entity {
            span: at..at + name.len(),
            label: "SHIP".into(),
            confidence: 1.0,
        };
        text.source.match_indices("Kaveri").map(ship).collect()
    }
}

impl RoleTagger for Ships {
    fn roles(&self, outline: Outline) -> Vec<(Label, f32)> {
        let role = |span: &peshkar::Span| {
            let has_ship = outline.entities.iter().any(|ship| span.contains(&ship.span.start));
            (if has_ship { "SEA" } else { "LAND" }.into(), 0.5)
        };
        outline.spans.iter().map(role).collect()
    }
}

#[test]
fn any_tagger_can_be_plugged_in() {
    let entities = Model::plug_in("ships", vec!["SHIP".into()], PlugIn::Entities(Box::new(Ships)));
    let roles =
        Model::plug_in("ships", vec!["LAND".into(), "SEA".into()], PlugIn::Roles(Box::new(Ships)));
    let (entities_model, roles_model) = (entities.ok(), roles.ok());
    let swapped = Options { entities_model: roles_model.clone(), ..Options::default() };
    assert!(Analyzer::new(swapped).unwrap_err().to_string().contains("holds roles"));

    let analyzer = Analyzer::new(Options { entities_model, roles_model, ..Options::default() });
    let document = analyzer.unwrap().analyze_text("The Kaveri sailed at dawn. Costs are due.");
    assert_eq!(document.slice(&document.entities[0].span), "Kaveri");
    let roles: Vec<_> = document.sentences.iter().map(|sentence| &sentence.role).collect();
    assert_eq!(roles, ["SEA", "LAND"]);
}
