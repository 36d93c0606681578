#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gloam::daemon {

/// Replaces each byte that is not printable ASCII with '?'.
std::string printable(std::string_view text);

/// Replaces each ASCII control with '?'. Use it for the operator's own text, such as a path.
std::string one_line(std::string_view text);

/// Replaces invalid UTF-8, and each control but tabs and line ends, with '?'.
std::string without_controls(std::string_view text);

/// Makes the text printable, short and quoted, so that a message can repeat what a user typed.
std::string in_quotes(std::string_view text);

/// Removes the spaces, tabs and line ends around the text.
std::string_view trimmed(std::string_view text);

/// Windows editors put a byte order mark in front of UTF-8.
std::string_view without_byte_order_mark(std::string_view text);

/// Turns a refusal's clause into a sentence, with a capital and a full stop.
std::string as_sentence(std::string clause);

std::string lower_case(std::string_view text);

/// Splits the text at each LF, CR LF or bare CR, and drops those.
std::vector<std::string> lines_of(std::string_view text);

/// Breaks the text at spaces and line feeds, and inside a word only if it is longer than a row.
std::vector<std::string> wrapped(std::string_view text, std::size_t columns);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// Splits the text at its commas, and returns the items that are not blank, trimmed.
std::vector<std::string> split_at_commas(std::string_view text);

}  // namespace gloam::daemon
