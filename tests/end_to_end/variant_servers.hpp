#pragma once

#include <fmt/core.h>

#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {

/// Two servers on one database, for the engines of tests/support/variant. They start with the one
/// of ruleset `first`, which has the given quirks. Each has a player: ada and bob.
struct VariantServers {
  explicit VariantServers(const std::string& quirks = "")
      : original(variant(first, quirks)),
        one(running(original), cluster.url()),
        two(running(original), cluster.url()) {
    one.add_player("ada");
    two.add_player("bob");
  }

  /// Writes a variant of the engine, and returns its path.
  std::string variant(const std::string& ruleset, const std::string& quirks = "") const {
    std::string program = contents_of(toy_engine().parent_path() / "variant-engine");
    const std::string recipe = fmt::format("variant:{}:{:-<8}", ruleset, quirks);
    program.replace(program.find("variant:0000000000000000:"), recipe.size(), recipe);
    return scratch.write(ruleset + quirks, program);
  }

  static Words running(const std::string& engine) { return {"--set", "engine.path=" + engine}; }

  Ran engine(const Words& words) const { return one.gloam(Words{"engine"} + words); }
  nlohmann::json engines() const {
    return nlohmann::json::parse(engine({"list", "--json"}).output);
  }

  /// Ada plays these keys and ends the game. Returns it with its verdict.
  nlohmann::json finish(const std::string& keys = "", const Words& options = {}) const {
    one.play("ada", options).await("Toy sprint").type(keys + "Q").await("over");
    return one.await_verdict(one.list({"games", "ada"}).at(0).at("id"));
  }

  /// The kinds of the ledger's entries that belong to no game or tournament.
  Words ledger_of_rulesets() const {
    Words kinds;
    for (const auto& entry : one.list({"ledger"})) {
      if (!entry.at("fields").contains("game") && !entry.at("fields").contains("tournament")) {
        kinds.push_back(entry.at("kind"));
      }
    }
    return kinds;
  }

  /// Runs a command as somebody who has only the files that it names.
  Ran outsider(const Words& words) const {
    return run(Words{gloam_program()} + words + Words{"--data", scratch / "outsider"});
  }

  const std::string first = "aaaaaaaaaaaaaaaa";
  const std::string second = "bbbbbbbbbbbbbbbb";
  const std::string third = "cccccccccccccccc";
  Scratch scratch;
  Cluster cluster;
  std::string original;
  Server one;
  Server two;
};

}  // namespace gloam::test
