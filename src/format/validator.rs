//! A description as C++, for the standalone validator in an exported package. Variable 3 is `v3`, and its table `t3`.

use super::description::{Description, Stated};
use super::expr::Var;
use super::spelling::{Spelling, cpp_string};
use super::syntax::{Item, Lines, Repeat, Role, Scope};

struct Writer<'a> {
    description: &'a Description,
    text: String,
    depth: usize,
}

/// The body of `read_input`. A test of one of the `groups` comes with that group's name as an argument.
pub fn body(description: &Description, groups: &[(&str, &Description)]) -> String {
    let mut text = String::new();
    for (name, narrowed) in groups {
        let (name, reading) = (cpp_string(name.as_bytes()), reading(narrowed, 2));
        text += &format!("    if (group == {name}) {{\n{reading}        return;\n    }}\n");
    }
    text + &reading(description, 1)
}

fn reading(description: &Description, depth: usize) -> String {
    let mut writer = Writer {
        description,
        text: String::new(),
        depth,
    };
    for (var, variable) in description
        .variables
        .iter()
        .enumerate()
        .filter(|(_, variable)| variable.role != Role::Future)
    {
        let name = cpp_string(variable.name.as_bytes());
        writer.line(&format!(
            "[[maybe_unused]] Wide v{var} = 0;  // {:?} {name}",
            variable.role
        ));
    }
    writer.scope(&description.top);
    writer.text
}

impl Writer<'_> {
    fn line(&mut self, code: &str) {
        for line in code.lines() {
            self.depth -= usize::from(line == "}");
            self.text += &format!("{}{line}\n", "    ".repeat(self.depth));
            self.depth += usize::from(line.ends_with('{'));
        }
    }

    fn counts(&self, repeat: Repeat) -> String {
        self.description.variables[repeat.length].values.cpp()
    }

    /// Opens a loop, in which `goes_on` is the function that says whether another turn follows.
    fn open(&mut self, repeat: Repeat, goes_on: &str, sentinel: &Option<String>) {
        let (index, counts) = (repeat.index, self.counts(repeat));
        let sentinel = sentinel
            .as_ref()
            .map(|line| format!(", {}", cpp_string(line.as_bytes())))
            .unwrap_or_default();
        self.line(&format!(
            "for (v{index} = 0; {goes_on}(v{index}, {counts}{sentinel}); v{index}++) {{"
        ));
    }

    fn scope(&mut self, scope: &Scope) {
        let description = self.description;
        for Stated { rule, .. } in description.rules_of(scope) {
            self.line(&rule.cpp_before());
        }
        for item in &scope.items {
            match item {
                Item::Block(block) => {
                    self.open(block.repeat, "another", &block.sentinel);
                    self.scope(&block.scope);
                    self.line("}");
                }
                Item::Lines(lines) => self.lines(lines),
            }
        }
        for Stated { rule, text, .. } in description.rules_of(scope) {
            self.line("require([&]() -> bool {");
            self.line(&rule.cpp_check());
            self.depth -= 1;
            self.line(&format!("}}(), {});", cpp_string(text.as_bytes())));
        }
    }

    fn lines(&mut self, lines: &Lines) {
        let tables: Vec<String> = lines.fields.iter().map(|var| format!("t{var}")).collect();
        self.line(&format!("Table {};", tables.join(", ")));
        if let Some(repeat) = lines.repeat {
            self.open(
                repeat,
                if lines.on_one_line {
                    "another_value"
                } else {
                    "another"
                },
                &lines.sentinel,
            );
        }
        self.line(&format!(
            "for (Table* table : {{&{}}}) table->emplace_back();",
            tables.join(", &")
        ));
        for (position, form) in lines.forms.iter().enumerate() {
            let first = &self.description.variables[lines.fields[form.start]];
            let has_rivals = lines.forms.len() > 1;
            if has_rivals {
                let keyword = if position == 0 { "if" } else { "else if" };
                self.line(&format!(
                    "{keyword} (next_word_is({})) {{",
                    options(&first.spelling)
                ));
            }
            for &var in &lines.fields[form.clone()] {
                self.field(var);
            }
            if has_rivals {
                self.line("}");
            }
        }
        if lines.forms.len() > 1 {
            self.line("else require(false, \"a line starts with an unknown word\");");
        }
        if !lines.on_one_line {
            return self.line(if lines.repeat.is_some() {
                "end_line();\n}"
            } else {
                "end_line();"
            });
        }
        self.line("}");
        for token in lines.sentinel.iter().flat_map(|ending| ending.split(' ')) {
            self.line(&format!("one_of({{{}}});", cpp_string(token.as_bytes())));
        }
        self.line("end_line();");
    }

    /// Lets the rules see the value that `var` has just got.
    fn announce(&mut self, var: Var) {
        for Stated { rule, .. } in self
            .description
            .rules
            .iter()
            .filter(|stated| stated.rule.subject() == var)
        {
            self.line(&rule.cpp_each());
        }
    }

    fn field(&mut self, var: Var) {
        let variable = &self.description.variables[var];
        let value = match (&variable.spelling, variable.list) {
            (Spelling::Number(0), _) => {
                format!("number({}, {})", variable.values.cpp(), variable.step)
            }
            (Spelling::Number(places), _) => format!(
                "decimal({}, {}, {places})",
                variable.values.cpp(),
                variable.step
            ),
            (Spelling::Letters(letters), Some(list)) => {
                let (index, counts) = (list.index, self.counts(list));
                self.line(&format!(
                    "const Values word{var} = characters({counts}, {});",
                    cpp_string(letters)
                ));
                self.line(&format!(
                    "for (v{index} = 0; v{index} < length(word{var}); v{index}++) {{"
                ));
                format!("word{var}[static_cast<std::size_t>(v{index})]")
            }
            (spelling, _) => format!("one_of({})", options(spelling)),
        };
        if let Some(list) = variable
            .list
            .filter(|_| !matches!(variable.spelling, Spelling::Letters(_)))
        {
            self.open(list, "another_value", &None);
        }
        self.line(&format!("t{var}.back().push_back(v{var} = {value});"));
        self.announce(var);
        if let Some(Repeat { length, index }) = variable.list {
            self.line(&format!("}}\nv{length} = v{index};"));
            self.announce(length);
        }
    }
}

/// The tokens that a field of words or of one character may be.
fn options(spelling: &Spelling) -> String {
    let tokens: Vec<String> = match spelling {
        Spelling::Words(words) => words
            .iter()
            .map(|word| cpp_string(word.as_bytes()))
            .collect(),
        Spelling::Letters(letters) => letters.chunks(1).map(cpp_string).collect(),
        Spelling::Number(_) => Vec::new(),
    };
    format!("{{{}}}", tokens.join(", "))
}
