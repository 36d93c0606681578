#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "daemon/tournaments/audit/bundle/contents.hpp"
#include "daemon/tournaments/audit/bundle/members.hpp"
#include "game/protocol/ledger/entry_lists.hpp"
#include "game/protocol/ledger/game_entries.hpp"
#include "game/protocol/ledger/ledger_check.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace gloam::fuzz {
namespace {

using Entries = std::vector<protocol::LedgerEntry>;

protocol::SigningKey sample_key() { return protocol::SigningKey(protocol::digest("key")); }

/// Links and signs the entries into a sound chain, whatever they say.
Entries chained(Entries entries) {
  const protocol::SigningKey key = sample_key();
  protocol::Bytes32 previous{};
  std::int64_t index = 0;
  for (protocol::LedgerEntry& entry : entries) {
    entry.index = ++index;
    entry.previous = previous;
    entry.signature.public_key = key.public_key();
    previous = entry.hash();
    entry.signature = key.sign(previous);
  }
  return entries;
}

Entries sample_entries() {
  return chained({
      {.time = 1, .kind = "start", .fields = protocol::start_entry_fields(sample_setup())},
      {.time = 2, .kind = "void", .fields = {{"game", "7"}, {"player", "ada"}, {"event", "4"}}},
      {.time = 3,
       .kind = "result",
       .fields = protocol::result_entry_fields(7, "ada", sample_result(), sample_log())},
      {.time = 4,
       .kind = "key",
       .fields = {{"next_key", protocol::to_hex(sample_key().public_key())}}},
  });
}

Entries parse_entries(std::string_view text) {
  std::istringstream in{std::string(text)};
  Entries entries;
  protocol::read_entries(in, [&](const protocol::LedgerEntry& entry) { entries.push_back(entry); });
  return entries;
}

// The entries are also signed afresh, as an operator could, so that the check reads past a change.
bool feed_ledger(std::string_view input) {
  const auto entries = unless_refused([&] { return parse_entries(input); });
  if (!entries) {
    return false;
  }
  require(parse_entries(protocol::entries_as_json(*entries)) == *entries,
          "entries survive encoding");
  for (const Entries& ledger : {*entries, chained(*entries)}) {
    protocol::LedgerCheck check("", {});
    for (const protocol::LedgerEntry& entry : ledger) {
      check.add(entry);
    }
    require(check.report().entries == std::ssize(ledger), "the check counts every entry");
  }
  return true;
}

Inputs ledger_seeds() {
  const Entries entries = sample_entries();
  return {protocol::entries_as_json(entries), protocol::entry_as_json(entries.front()) + '\n'};
}

bool read_bundle(std::string_view file) {
  const auto bundle = unless_refused([&] { return daemon::decode_bundle(file); });
  if (bundle) {
    require(daemon::decode_bundle(daemon::encode_bundle(*bundle)) == *bundle,
            "a bundle survives encoding");
  }
  return bundle.has_value();
}

std::string with_true_checksums(std::string file) {
  constexpr std::size_t block_bytes = 512;
  constexpr std::size_t checksum_offset = 148;
  constexpr std::size_t checksum_bytes = 8;
  constexpr std::size_t magic_offset = 257;
  file.resize((file.size() + block_bytes - 1) / block_bytes * block_bytes);
  for (std::size_t start = 0; start < file.size(); start += block_bytes) {
    if (file.compare(start + magic_offset, 5, "ustar") == 0) {
      file.replace(start + checksum_offset, checksum_bytes, checksum_bytes, ' ');
      unsigned sum = 0;
      for (const char byte : std::string_view(file).substr(start, block_bytes)) {
        sum += static_cast<unsigned char>(byte);
      }
      file.replace(start + checksum_offset, checksum_bytes, fmt::format("{:06o}{} ", sum, '\0'));
    }
  }
  return file;
}

bool feed_tar(std::string_view input) {
  return read_bundle(input) || read_bundle(with_true_checksums(std::string(input)));
}

// The input's parts are names and contents by turns, which are put into a sound archive.
bool feed_members(std::string_view input) {
  constexpr std::size_t most_members = 12;
  constexpr std::size_t most_name_bytes = 100;
  const Inputs parts = split_parts(input, 2 * most_members);
  std::vector<daemon::TarMember> members;
  for (std::size_t at = 0; at < parts.size(); at += 2) {
    const std::string name = parts[at].substr(0, std::min(parts[at].find('\0'), most_name_bytes));
    if (!name.empty()) {
      members.push_back({name, parts[at + 1]});
    }
  }
  return read_bundle(daemon::write_tar(members, daemon::TarKind::portable));
}

std::string sample_bundle() {
  return daemon::encode_bundle(
      {.tournament = "cup",
       .rules_text = "name = 'cup'\n",
       .ledger = "{}\n",
       .standings = "[]",
       .games = {{7, "a game"}},
       .engines = {{protocol::to_hex(protocol::digest("engine")), {"x86_64", "abc", "an engine"}}},
       .seal = sample_key().sign(protocol::digest("seal"))});
}

Inputs member_seeds() {
  Inputs parts;
  daemon::read_bundle_members(sample_bundle(),
                              {.admit = [](const std::string&, std::size_t) {},
                               .take =
                                   [&](const std::string& name, const std::string& bytes) {
                                     parts.push_back(name);
                                     parts.push_back(name == "README.txt" ? "" : bytes);
                                   }});
  return {join_parts(parts)};
}

}  // namespace

std::vector<Target> bundle_targets() {
  return {{"bundle-tar", feed_tar, [] { return Inputs{sample_bundle()}; }},
          {"bundle-members", feed_members, member_seeds},
          {"ledger", feed_ledger, ledger_seeds}};
}

}  // namespace gloam::fuzz
