#include "game/protocol/wire/fields.hpp"

#include <algorithm>
#include <charconv>

#include "game/protocol/wire/bytes.hpp"

namespace gloam::protocol {

Fields::Fields(std::initializer_list<Field> values) {
  for (const auto& [name, value] : values) {
    set(name, value);
  }
}

Fields::Iterator Fields::place_for(std::string_view name) const {
  return std::ranges::partition_point(values_,
                                      [&](const Field& field) { return field.first < name; });
}

Fields::Iterator Fields::find(std::string_view name) const {
  const auto place = place_for(name);
  return place != end() && place->first == name ? place : end();
}

void Fields::set(std::string_view name, std::string_view value) {
  Field field(name, value);
  if (const auto place = place_for(name); place != end() && place->first == name) {
    values_[place - begin()] = std::move(field);
  } else {
    values_.insert(place, std::move(field));
  }
}

void Fields::set(std::string_view name, std::int64_t value) { set(name, std::to_string(value)); }

void Fields::erase(std::string_view name) {
  if (const auto found = find(name); found != end()) {
    values_.erase(found);
  }
}

std::string Fields::text(std::string_view name) const {
  const auto found = find(name);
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
    fields.values_.emplace_back(name, in.text());
  }
  if (!std::ranges::is_sorted(fields.values_)) {
    std::ranges::sort(fields.values_);
  }
  if (std::ranges::adjacent_find(fields, {}, &Field::first) != fields.end()) {
    throw FormatError("a field is named twice");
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
