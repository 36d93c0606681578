#include "daemon/engine_host/engine_archive.hpp"

#include <algorithm>

#include "sql/store/server_keys.hpp"

namespace gloam::daemon {
namespace {

protocol::Bytes32 signed_statement(const sql::EngineEntry& entry) {
  return protocol::digest_parts(
      {"gloam engine", entry.ruleset, entry.architecture, entry.binary_hash});
}

}  // namespace

sql::EngineEntry entry_for(const Engine& engine) {
  return {.ruleset = engine.ruleset(),
          .architecture = machine_architecture(),
          .binary_hash = engine.image->hash(),
          .version = engine.hello.text("version"),
          .source_commit = engine.hello.text("commit")};
}

void EngineArchive::publish(sql::Connection& database, const Engine& engine) {
  sql::EngineEntry entry = entry_for(engine);
  entry.signature = sql::signing_key(database).sign(signed_statement(entry));
  sql::store_engine(database, entry, engine.image->program());
  const std::lock_guard lock(mutex_);
  loaded_by_hash_.emplace(entry.binary_hash, engine);
}

std::optional<Engine> EngineArchive::find(sql::Connection& database, const std::string& ruleset) {
  const auto entry = sql::find_engine(database, ruleset, machine_architecture());
  if (!entry) {
    return std::nullopt;
  }
  const auto altered = [&] {
    return std::runtime_error("the stored engine of ruleset " + ruleset +
                              " is not the one that this server signed");
  };
  const std::lock_guard lock(mutex_);
  if (!loaded_by_hash_.contains(entry->binary_hash)) {
    const std::string program = sql::engine_program(database, *entry);
    if (protocol::to_hex(protocol::digest(program)) != entry->binary_hash ||
        std::ranges::count(sql::signing_keys(database), entry->signature.public_key) == 0 ||
        !protocol::is_valid(entry->signature, signed_statement(*entry))) {
      throw altered();
    }
    loaded_by_hash_.emplace(entry->binary_hash, Engine::load(sandbox_, program));
  }
  const Engine& engine = loaded_by_hash_.at(entry->binary_hash);
  if (engine.ruleset() != ruleset) {
    throw altered();
  }
  return engine;
}

}  // namespace gloam::daemon
