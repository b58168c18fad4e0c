//! Puts the API server's errors in the terms of the user's files.

use std::error::Error;

use crate::manifest::{Object, Problem};

/// One line, without the debug dump that kube adds.
pub fn describe(error: &kube::Error) -> String {
    if let kube::Error::Api(status) = error {
        return status.message.clone();
    }
    let causes = std::iter::successors(Some(error as &dyn Error), |error| (*error).source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}

/// One problem for each field that was refused.
pub fn problems(object: &Object, error: &kube::Error) -> Vec<Problem> {
    let details = if let kube::Error::Api(status) = error { status.details.as_ref() } else { None };
    let causes = details.into_iter().flat_map(|details| &details.causes);
    // The server adds this to other causes.
    let telling = causes.filter(|cause| !cause.message.contains("some validation rules were not checked"));
    let mut found: Vec<_> = telling.map(|cause| problem(object, &cause.field, &cause.message)).collect();
    if found.is_empty() {
        found.push(problem(object, "", &describe(error)));
    }
    found
}

fn problem(object: &Object, field: &str, message: &str) -> Problem {
    let message = message.split_once(" denied request: ").map_or(message, |(_, reason)| reason);
    // For a rule on a whole map, the server shows the type where the value belongs.
    let noise = ["Invalid value: \"object\": ", "Invalid value: \"string\": ", "Invalid value: \"array\": "];
    let message = noise.iter().find_map(|noise| message.strip_prefix(noise)).unwrap_or(message);
    // Server-side apply turns a map whose last field it removes into null.
    let emptied = "the API server cannot empty this in one apply: leave the field out, and add {} in a second apply";
    let message = if message.starts_with("Invalid value: \"null\"") { emptied } else { message };
    match field {
        "" | "<nil>" => Problem { field: String::new(), ..object.problem(field_named_in(message), message) },
        field => object.problem(field, message),
    }
}

/// An admission policy can name a field only in its message.
fn field_named_in(message: &str) -> &str {
    let words = message.split(|character: char| !character.is_alphanumeric() && !".[]".contains(character));
    words.map(|word| word.trim_matches('.')).find(|word| word.starts_with("spec.")).unwrap_or_default()
}
