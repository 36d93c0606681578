#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gloam::daemon {

/// With '?' for each byte that is not printable ASCII.
std::string printable(std::string_view text);

/// With '?' for each ASCII control. For the operator's own text, such as a path in any language.
std::string one_line(std::string_view text);

/// With '?' for what is not UTF-8, and for each control but tabs and line ends.
std::string without_controls(std::string_view text);

/// Printable, cut short and in quotes: how a message repeats what a user typed.
std::string in_quotes(std::string_view text);

/// Without the spaces, tabs and line ends around it.
std::string_view trimmed(std::string_view text);

/// Windows editors put one in front of UTF-8.
std::string_view without_byte_order_mark(std::string_view text);

/// A refusal's clause as a sentence, with a capital and a full stop.
std::string as_sentence(std::string clause);

std::string lower_case(std::string_view text);

/// Each without its LF, CR LF or bare CR.
std::vector<std::string> lines_of(std::string_view text);

/// Broken at spaces and line feeds, and inside a word only if it is longer than a row.
std::vector<std::string> wrapped(std::string_view text, std::size_t columns);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

}  // namespace gloam::daemon
