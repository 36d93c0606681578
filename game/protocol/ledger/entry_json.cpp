#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "game/protocol/ledger/entry.hpp"
#include "game/protocol/ledger/entry_text.hpp"
#include "game/protocol/wire/bytes.hpp"

namespace gloam::protocol {
namespace {

using EntryJson = nlohmann::json;

EntryJson parse_entry_object(std::string_view json) {
  constexpr std::size_t most_bytes = std::size_t{1024} * 1024;
  if (json.size() > most_bytes) {
    throw FormatError("a ledger entry is larger than 1 MiB");
  }
  std::size_t names = 0;
  EntryJson object = EntryJson::parse(
      json,
      [&](int depth, EntryJson::parse_event_t event, EntryJson&) {
        if (depth > 2) {
          throw FormatError("a ledger entry is nested too deeply");
        }
        names += event == EntryJson::parse_event_t::key ? 1 : 0;
        return true;
      },
      false);
  if (!object.is_object() || !object.contains("fields") || !object["fields"].is_object()) {
    throw FormatError("a ledger entry is not a JSON object with fields");
  }
  // JSON parsers disagree on which value of a repeated name counts.
  if (names != object.size() + object["fields"].size()) {
    throw FormatError("a ledger entry names something twice");
  }
  return object;
}

std::int64_t entry_number(const EntryJson& object, const char* name) {
  const auto found = object.find(name);
  if (found == object.end() || !found->is_number_unsigned() || found->get<std::int64_t>() < 0) {
    throw FormatError(fmt::format("a ledger entry's {} is not a whole number", name));
  }
  return found->get<std::int64_t>();
}

std::string entry_string(const EntryJson& object, const std::string& name) {
  const auto found = object.find(name);
  if (found == object.end() || !found->is_string() || !is_entry_text(name) ||
      !is_entry_text(found->get_ref<const std::string&>())) {
    throw FormatError(
        fmt::format("a ledger entry's {} is not printable text", entry_line(name, 40)));
  }
  return found->get<std::string>();
}

std::string entry_bytes(const EntryJson& object, const char* name, std::size_t count) {
  const std::string hex = entry_string(object, name);
  if (hex.size() != 2 * count || hex.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw FormatError(
        fmt::format("a ledger entry's {} is not {} hexadecimal digits", name, 2 * count));
  }
  return from_hex(hex);
}

}  // namespace

std::string entry_as_json(const LedgerEntry& entry) {
  auto fields = EntryJson::object();
  for (const auto& [name, value] : entry.fields) {
    fields[name] = value;
  }
  const EntryJson object{{"index", entry.index},
                         {"time", entry.time},
                         {"kind", entry.kind},
                         {"fields", fields},
                         {"previous", to_hex(entry.previous)},
                         {"key", to_hex(entry.signature.public_key)},
                         {"hash", to_hex(entry.hash())},
                         {"signature", to_hex(entry.signature.bytes)}};
  return object.dump(-1, ' ', true, EntryJson::error_handler_t::replace);
}

LedgerEntry entry_from_json(std::string_view json) {
  const EntryJson object = parse_entry_object(json);
  LedgerEntry entry;
  entry.index = entry_number(object, "index");
  entry.time = entry_number(object, "time");
  entry.kind = entry_string(object, "kind");
  entry.previous = to_bytes32(entry_bytes(object, "previous", 32));
  entry.signature.public_key = to_bytes32(entry_bytes(object, "key", 32));
  entry.signature.bytes = entry_bytes(object, "signature", 64);
  const EntryJson& fields = object.at("fields");
  for (const auto& field : fields.items()) {
    entry.fields.set(field.key(), entry_string(fields, field.key()));
  }
  // `objection_to_link` catches altered contents, but it never sees the stated hash.
  const Bytes32 hash = entry.hash();
  if (entry_bytes(object, "hash", 32) != view(hash) && is_valid(entry.signature, hash)) {
    throw FormatError(
        fmt::format("ledger entry {} states a hash that is not its own", entry.index));
  }
  return entry;
}

}  // namespace gloam::protocol
