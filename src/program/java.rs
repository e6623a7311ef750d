//! Finds the classes in a Java source, and fits it to a judge that runs `Main`.

use super::language::{JUDGE_SYMBOLS as PROPERTIES, Kind};
use super::syntax::{Node, Syntax, edited};

const TYPES: [&str; 4] = [
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
];

/// The names that `javac` and `java` insist on.
#[derive(Debug, PartialEq, Eq)]
pub struct JavaNames {
    /// What the file must be called, without `.java`.
    pub file_stem: String,
    pub main_class: String,
}

fn name_of(declaration: Node<'_>) -> &str {
    declaration.child("name").map_or("", Node::text)
}

fn outer_types<'s>(syntax: &'s Syntax) -> impl Iterator<Item = Node<'s>> {
    syntax
        .nodes_of(&TYPES)
        .filter(|node| !node.ancestors().any(|outer| outer.is(&TYPES)))
}

fn public_keyword(declaration: Node<'_>) -> Option<Node<'_>> {
    let modifiers = declaration
        .children()
        .find(|child| child.kind() == "modifiers")?;
    modifiers.children().find(|word| word.kind() == "public")
}

pub fn java_names(source: &str) -> JavaNames {
    let syntax = Syntax::parse(source, Kind::Java);
    let package: String = syntax
        .nodes_of(&["package_declaration"])
        .flat_map(Node::descendants)
        .filter(|part| part.kind() == "identifier")
        .flat_map(|part| [part.text(), "."])
        .collect();
    let public = outer_types(&syntax)
        .find(|&declaration| public_keyword(declaration).is_some())
        .map(name_of)
        .filter(|name| !name.is_empty());
    let mut mains = Vec::new();
    for method in syntax.nodes_of(&["method_declaration"]) {
        if name_of(method) == "main"
            && method
                .child("type")
                .is_some_and(|result| result.kind() == "void_type")
        {
            let mut classes: Vec<&str> = method
                .ancestors()
                .filter(|outer| outer.is(&TYPES))
                .map(name_of)
                .collect();
            classes.reverse();
            mains.push(classes.join("$"));
        }
    }
    mains.retain(|class| !class.is_empty());
    let preferred = mains
        .iter()
        .find(|&class| Some(class.as_str()) == public)
        .or(mains.iter().find(|&class| class == "Main"));
    let main = preferred
        .or(mains.first())
        .map(String::as_str)
        .or(public)
        .unwrap_or("Main");
    JavaNames {
        file_stem: public.unwrap_or("Main").to_owned(),
        main_class: package + main,
    }
}

/// The source as a `Main.java` in no package, whose class `Main` starts the program with `PROPERTIES` set.
/// `None` if that name is taken by a class that does not start it.
pub fn as_main_class(source: &str) -> Option<String> {
    let main_class = java_names(source).main_class;
    let main_class = main_class
        .rsplit('.')
        .next()
        .unwrap_or_default()
        .replace('$', ".");
    let outermost = main_class.split('.').next().unwrap_or_default();
    let needs_properties = PROPERTIES.iter().any(|name| source.contains(name));
    let properties: String = PROPERTIES
        .iter()
        .map(|name| format!("System.setProperty(\"{name}\", \"1\"); "))
        .collect();

    let syntax = Syntax::parse(source, Kind::Java);
    let packages = syntax.nodes_of(&["package_declaration"]);
    let mut edits: Vec<_> = packages
        .map(|package| (package.span(), String::new()))
        .collect();
    for declaration in outer_types(&syntax) {
        if let Some(keyword) = public_keyword(declaration).filter(|_| outermost != "Main") {
            edits.push((keyword.span(), String::new()));
        }
        if name_of(declaration) == "Main" && main_class != "Main" {
            return None;
        }
        if name_of(declaration) == "Main" && needs_properties {
            let brace = declaration.child("body")?.children().next()?;
            edits.push((brace.span(), format!("{{ static {{ {properties}}}")));
        }
    }
    let mut text = edited(source, edits);
    if main_class != "Main" {
        text += &format!(
            "\nclass Main {{\n    public static void main(String[] arguments) throws Throwable {{\n        \
             {properties}{main_class}.main(arguments);\n    }}\n}}\n"
        );
    }
    Some(text)
}

/// The source with `statement` run as each of its outer classes is loaded.
pub fn with_first_statement(source: &str, statement: &str) -> String {
    let syntax = Syntax::parse(source, Kind::Java);
    let classes =
        outer_types(&syntax).filter(|declaration| declaration.kind() == "class_declaration");
    let braces = classes.filter_map(|class| class.child("body")?.children().next());
    edited(
        source,
        braces
            .map(|brace| (brace.span(), format!("{{ static {{ {statement} }}")))
            .collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn java_names_are_found_past_comments_literals_and_nesting() {
        let cases = [
            (
                "package 백준.골드; public class 마법사 { public static void main(String[] a) {} }",
                "마법사",
                "백준.골드.마법사",
            ),
            (
                "// public class Old {\n/* class X { void main( */ class A { static void main(String[] a) {} }",
                "Main",
                "A",
            ),
            (
                "class Pair { char c = '{'; String s = \"\\\"{\"; } public final class B { void main() {} }",
                "B",
                "B",
            ),
            (
                "public class Outer { Object k = Outer.class; static class In { void main() {} } }",
                "Outer",
                "Outer$In",
            ),
            (
                "class Test { void main() {} } class Main { int record; void main() {} }",
                "Main",
                "Main",
            ),
        ];
        for (source, file_stem, main_class) in cases {
            assert_eq!(
                java_names(source),
                JavaNames {
                    file_stem: file_stem.into(),
                    main_class: main_class.into()
                }
            );
        }
    }
}
