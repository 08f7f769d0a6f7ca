use permuzzle::prelude::*;
use serde_json::{Value, json};

fn perms(list: &Value) -> Vec<Perm> {
    list.as_array().unwrap().iter().map(|text| Perm::from_gap(text.as_str().unwrap()).unwrap()).collect()
}

#[test]
fn every_query_agrees_with_gap() {
    for line in include_str!("data/groups.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let degree = case["degree"].as_u64().unwrap() as usize;
        let group = PermGroup::with_degree(degree, perms(&case["generators"])).unwrap();
        let mut orbit_sizes: Vec<usize> = group.orbits().iter().map(Vec::len).collect();
        orbit_sizes.sort_unstable();
        let found = json!({
            "order": group.order().to_string(),
            "derived_order": group.derived_subgroup().order().to_string(),
            "center_order": group.center().order().to_string(),
            "stabilizer_of_1_order": group.stabilizer(&[0]).order().to_string(),
            "orbit_sizes": orbit_sizes,
            "is_transitive": group.is_transitive(),
            "is_primitive": group.is_primitive(),
            "is_abelian": group.is_abelian(),
            "is_solvable": group.is_solvable(),
            "is_nilpotent": group.is_nilpotent(),
        });
        for (query, answer) in found.as_object().unwrap() {
            assert_eq!(*answer, case[query], "{query} of {}", case["name"]);
        }
        assert!(perms(&case["members"]).iter().all(|member| group.contains(member)), "{}", case["name"]);
        assert!(perms(&case["non_members"]).iter().all(|other| group.check(other).is_err()), "{}", case["name"]);
    }
}

#[test]
fn the_benchmark_groups_have_their_stated_orders_however_their_points_are_numbered() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/data")).unwrap();
    let paths: Vec<_> =
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "g").collect();
    assert!(paths.len() >= 10);
    for path in paths {
        let text = std::fs::read_to_string(&path).unwrap();
        let stated = text.lines().next().unwrap().rsplit(' ').next().unwrap();
        assert_eq!(crate::relabelled(&PermGroup::from_gap(&text).unwrap(), 1).order().to_string(), stated, "{path:?}");
    }
}
