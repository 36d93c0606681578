#include "game/protocol/wire/fields.hpp"

#include <charconv>

#include "game/protocol/wire/bytes.hpp"

namespace gloam::protocol {

void Fields::set(std::string_view name, std::string_view value) {
  values_.insert_or_assign(std::string(name), std::string(value));
}

void Fields::set(std::string_view name, std::int64_t value) { set(name, std::to_string(value)); }

void Fields::erase(std::string_view name) { values_.erase(std::string(name)); }

std::string Fields::text(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::string() : found->second;
}

std::int64_t Fields::number(std::string_view name) const {
  return parse_integer(text(name)).value_or(0);
}

std::string Fields::encode() const {
  Writer out;
  for (const auto& [name, value] : values_) {
    out.text(name);
    out.text(value);
  }
  return out.take();
}

Fields Fields::decode(std::string_view bytes) {
  constexpr std::size_t most_bytes = 16 * 1024;
  if (bytes.size() > most_bytes) {
    throw FormatError("a map of fields is larger than 16 KiB");
  }
  Fields fields;
  for (Reader in(bytes); !in.empty();) {
    const std::string_view name = in.text();
    if (fields.has(name)) {
      throw FormatError("a field is named twice");
    }
    fields.set(name, in.text());
  }
  return fields;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const char* const last = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), last, value);
  return error == std::errc() && stop == last ? std::optional(value) : std::nullopt;
}

}  // namespace gloam::protocol
