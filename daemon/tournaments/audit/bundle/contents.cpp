#include "daemon/tournaments/audit/bundle/contents.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/engine_image.hpp"
#include "daemon/tournaments/audit/bundle/members.hpp"
#include "daemon/tournaments/rules/rules.hpp"
#include "game/protocol/replay/replay_file.hpp"

namespace gloam::daemon {
namespace {

constexpr std::string_view bundle_version = "1";

constexpr std::string_view bundle_readme =
    R"(This is the audit bundle of a Gloam tournament. To check it, with no need to unpack it:

    gloam audit FILE --key FINGERPRINT

Get the fingerprint of the server's signing key from somewhere other than this bundle.

    VERSION            of the bundle's format
    manifest.json      the tournament's name, the engines' origins, and the server's seal
    rules.toml         the tournament's rules
    ledger.jsonl       the server's whole ledger, from the tournament's first entry to its last
    later-keys.jsonl   the changes of signing key since then
    standings.json     the standings that the server published
    games/ID.gloam     every game that was started; `gloam replay` plays one
    engines/HASH       the programs that hold the game's rules

Do not run an engine yourself: `gloam audit` runs it in a sandbox.
docs/organisers/auditing.md and docs/reference/audit.md in Gloam's source tell the rest.
)";

struct FixedMember {
  std::string_view name;
  std::size_t most_bytes;
  /// The field that holds the member's text. Null if it is not kept verbatim.
  std::string Bundle::*text;
};

constexpr std::size_t short_member_bytes = 16 * 1024;
constexpr std::array<FixedMember, 7> fixed_members{{
    {"VERSION", 16, nullptr},
    {"README.txt", short_member_bytes, nullptr},
    {"manifest.json", short_member_bytes, nullptr},
    {"rules.toml", most_rules_bytes, &Bundle::rules_text},
    {"ledger.jsonl", most_bundle_bytes, &Bundle::ledger},
    {"later-keys.jsonl", 1024 * 1024, &Bundle::later_keys},
    {"standings.json", 32 * 1024 * 1024, &Bundle::standings},
}};

std::optional<std::int64_t> game_of_member(const std::string& name) {
  const std::size_t start = name.find('/') + 1;
  const auto id = protocol::parse_integer(name.substr(start, name.find('.') - start));
  return id && *id > 0 && game_member_name(*id) == name ? id : std::nullopt;
}

std::optional<std::string> engine_of_member(const std::string& name) {
  std::string hash = name.substr(name.find('/') + 1);
  if (hash.size() != 64 || hash.find_first_not_of("0123456789abcdef") != std::string::npos ||
      engine_member_name(hash) != name) {
    return std::nullopt;
  }
  return hash;
}

std::string manifest_of(const Bundle& bundle) {
  auto engines = nlohmann::ordered_json::object();
  for (const auto& [hash, engine] : bundle.engines) {
    engines[hash] = {{"architecture", engine.architecture},
                     {"source_commit", engine.source_commit}};
  }
  const nlohmann::ordered_json manifest{{"tournament", bundle.tournament},
                                        {"engines", engines},
                                        {"seal",
                                         {{"public_key", protocol::to_hex(bundle.seal.public_key)},
                                          {"signature", protocol::to_hex(bundle.seal.bytes)}}}};
  return manifest.dump(2, ' ', true, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

class BundleReader {
 public:
  void admit(const std::string& name, std::size_t bytes) {
    if (!names_.insert(name).second) {
      throw protocol::FormatError("the bundle has " + in_quotes(name) + " twice");
    }
    if (const std::size_t most = limit_for(name); bytes > most) {
      throw protocol::FormatError(fmt::format(
          "the bundle's {} is too large: it has {} bytes, and the limit is {}", name, bytes, most));
    }
  }

  void take(const std::string& name, std::string bytes) {
    if (const auto id = game_of_member(name)) {
      bundle_.games[*id] = std::move(bytes);
    } else if (const auto hash = engine_of_member(name)) {
      bundle_.engines[*hash].program = std::move(bytes);
    } else if (name == "manifest.json") {
      manifest_ = std::move(bytes);
    } else if (name == "VERSION" && trimmed(bytes) != bundle_version) {
      throw protocol::FormatError(
          fmt::format("the bundle has format version {}, and this gloam reads version {}",
                      in_quotes(trimmed(bytes)), bundle_version));
    } else if (const auto text = std::ranges::find(fixed_members, name, &FixedMember::name)->text) {
      bundle_.*text = std::move(bytes);
    }
  }

  Bundle finish() {
    for (const FixedMember& member : fixed_members) {
      if (!names_.contains(member.name)) {
        throw protocol::FormatError(fmt::format("the bundle has no {}", member.name));
      }
    }
    try {
      read_manifest();
    } catch (const std::exception& error) {
      throw protocol::FormatError("the bundle's manifest.json cannot be read: " +
                                  printable(std::string_view(error.what()).substr(0, 200)));
    }
    return std::move(bundle_);
  }

 private:
  std::size_t limit_for(const std::string& name) const {
    if (game_of_member(name)) {
      require_room(bundle_.games.size(), most_bundle_games, "games");
      return protocol::most_replay_bytes;
    }
    if (engine_of_member(name)) {
      require_room(bundle_.engines.size(), most_bundle_engines, "engines");
      return most_engine_bytes;
    }
    const auto* const fixed = std::ranges::find(fixed_members, name, &FixedMember::name);
    if (fixed == fixed_members.end()) {
      throw protocol::FormatError(in_quotes(name) + " does not belong in an audit bundle");
    }
    return fixed->most_bytes;
  }

  static void require_room(std::size_t count, std::size_t most, std::string_view things) {
    if (count >= most) {
      throw protocol::FormatError(fmt::format("the bundle has more than {} {}", most, things));
    }
  }

  void read_manifest() {
    const auto manifest = nlohmann::json::parse(manifest_);
    const auto seal_bytes = [&](const char* name) {
      return protocol::from_hex(manifest.at("seal").at(name).get<std::string>());
    };
    bundle_.tournament = manifest.at("tournament").get<std::string>();
    if (bundle_.tournament.empty()) {
      throw protocol::FormatError("it names no tournament");
    }
    bundle_.seal = {protocol::to_bytes32(seal_bytes("public_key")), seal_bytes("signature")};
    for (auto& [hash, engine] : bundle_.engines) {
      const nlohmann::json& origin = manifest.at("engines").at(hash);
      engine.architecture = origin.at("architecture").get<std::string>();
      engine.source_commit = origin.at("source_commit").get<std::string>();
    }
  }

  Bundle bundle_;
  std::string manifest_;
  std::set<std::string, std::less<>> names_;
};

}  // namespace

protocol::Bytes32 sealed_statement(const std::string& tournament,
                                   const protocol::Bytes32& first_hash,
                                   const protocol::Bytes32& last_hash) {
  return protocol::digest_parts(
      {"gloam audit seal", tournament, protocol::view(first_hash), protocol::view(last_hash)});
}

std::string game_member_name(std::int64_t game_id) {
  return fmt::format("games/{}.gloam", game_id);
}

std::string engine_member_name(const std::string& hash) { return "engines/" + hash; }

std::string encode_bundle(const Bundle& bundle, std::int64_t unix_time) {
  const std::string version = std::string(bundle_version) + '\n';
  const std::string manifest = manifest_of(bundle);
  // The version leads, so that a reader meets it before any member that it does not know.
  std::vector<TarMember> members{
      {"VERSION", version}, {"README.txt", bundle_readme}, {"manifest.json", manifest}};
  members.reserve(fixed_members.size() + bundle.games.size() + bundle.engines.size());
  for (const FixedMember& member : fixed_members) {
    if (member.text != nullptr) {
      members.push_back({std::string(member.name), bundle.*member.text});
    }
  }
  for (const auto& [id, file] : bundle.games) {
    members.push_back({game_member_name(id), file});
  }
  for (const auto& [hash, engine] : bundle.engines) {
    members.push_back({engine_member_name(hash), engine.program, true});
  }
  return write_tar(members, TarKind::portable, unix_time);
}

Bundle decode_bundle(std::string_view file) {
  BundleReader reader;
  read_bundle_members(file, {.admit = std::bind_front(&BundleReader::admit, &reader),
                             .take = std::bind_front(&BundleReader::take, &reader)});
  return reader.finish();
}

}  // namespace gloam::daemon
