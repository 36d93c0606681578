#include "game/ui/help/listing.hpp"

#include "game/ui/help/help.hpp"

namespace gloam::ui {
namespace {

constexpr std::string_view listing_indent = "   ";

}  // namespace

void Listing::heading(std::string_view title) {
  if (!lines_.empty()) {
    lines_.emplace_back();
  }
  lines_.push_back("=" + capitalised(std::string(title)));
}

void Listing::paragraph(std::string_view text) {
  for (std::string& line : wrapped(text, help_width)) {
    lines_.push_back(std::move(line));
  }
}

void Listing::entry(std::string_view name, std::string_view text) {
  add_hanging(" ", fill("{}: {}", {capitalised(std::string(name)), text}));
}

void Listing::entry(char symbol, std::string_view name, std::string_view text) {
  add_hanging(fill("`{}`  ", {std::string(1, symbol)}),
              fill(text.empty() ? "{}" : "{}: {}", {capitalised(std::string(name)), text}));
}

void Listing::more(std::string_view text) { add_hanging(listing_indent, text); }

void Listing::add_hanging(std::string_view lead, std::string_view text) {
  for (const std::string& line : wrapped(text, help_width - width_of(listing_indent))) {
    lines_.push_back(std::string(lead) + line);
    lead = listing_indent;
  }
}

}  // namespace gloam::ui
