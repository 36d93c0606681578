#include <catch2/catch.hpp>

#include <sstream>

#include "game/protocol/ledger/entry_lists.hpp"
#include "game/protocol/ledger/game_entries.hpp"
#include "game/protocol/ledger/ledger_check.hpp"

namespace gloam::protocol {
namespace {

/// Two games and a new key: a start, a start, the first's result, the key, the second's result.
struct SampleChain {
  SampleChain() {
    add("start", {{"game", "1"}, {"player", "ada"}});
    add("start", {{"game", "2"}, {"player", "bob"}});
    add("result", {{"game", "1"}, {"player", "ada"}, {"score", "10"}});
    add("key", {{"next_key", to_hex(new_key.public_key())}});
    signer = new_key;
    add("result", {{"game", "2"}, {"player", "bob"}, {"outcome", "\"{died\\\n"}});
  }

  void add(const std::string& kind, const Fields& fields) {
    const Bytes32 previous = entries.empty() ? Bytes32{} : entries.back().hash();
    entries.push_back({.index = std::ssize(entries) + 1,
                       .time = 1000,
                       .kind = kind,
                       .fields = fields,
                       .previous = previous});
    sign(entries.back(), signer);
  }

  static void sign(LedgerEntry& entry, const SigningKey& key) {
    entry.signature.public_key = key.public_key();
    entry.signature = key.sign(entry.hash());
  }

  LedgerReport report(const std::string& key = "",
                      const std::set<std::string>& receipts = {}) const {
    LedgerCheck check(key, receipts);
    for (const LedgerEntry& entry : entries) {
      check.add(entry);
    }
    return check.report();
  }

  void check_first_fault(std::int64_t index, const std::string& cause) const {
    const LedgerReport found = report();
    REQUIRE_FALSE(found.faults.empty());
    CHECK(found.faults.front().index == index);
    CHECK_THAT(found.faults.front().cause, Catch::Contains(cause));
  }

  SigningKey old_key{digest("old")};
  SigningKey new_key{digest("new")};
  SigningKey signer = old_key;
  std::vector<LedgerEntry> entries;
};

std::vector<LedgerEntry> ledger_read_from(const std::string& text) {
  std::istringstream in(text);
  std::vector<LedgerEntry> entries;
  read_entries(in, [&](const LedgerEntry& entry) { entries.push_back(entry); });
  return entries;
}

}  // namespace

TEST_CASE("an entry's hash is the one that the manual works out") {
  LedgerEntry entry{.index = 1,
                    .time = 1800000000,
                    .kind = "start",
                    .fields = {{"player", "ada"}, {"game", "7"}}};
  SampleChain::sign(entry, SigningKey(Bytes32{}));
  CHECK(receipt_for(entry) == "1-a62c511dfb48d4347f56ce6d9f8b2197");
}

TEST_CASE_METHOD(SampleChain, "a sound ledger is counted and either of its keys vouches for it") {
  add("start", {{"game", "3"}, {"player", "ada"}});
  const std::vector keys{fingerprint(old_key.public_key()), fingerprint(new_key.public_key())};
  for (const std::string& key : keys) {
    const LedgerReport found = report(key, {receipt_for(entries[2])});
    CHECK(found.fault_count == 0);
    CHECK(found.starts == 3);
    CHECK(found.starts_without_result == 1);
    CHECK(found.keys == keys);
  }
}

TEST_CASE_METHOD(SampleChain, "each way of tampering with a ledger is named at its entry") {
  SECTION("a rewritten score") {
    entries[2].fields.set("score", 99);
    check_first_fault(3, "signature");
  }
  SECTION("a rewritten score that is signed again") {
    entries[2].fields.set("score", 99);
    sign(entries[2], old_key);
    check_first_fault(4, "hash of entry 3");
  }
  SECTION("a dropped loss") {
    entries.erase(entries.begin() + 2);
    check_first_fault(4, "missing");
  }
  SECTION("a dropped beginning") {
    entries.erase(entries.begin());
    check_first_fault(2, "before it are missing");
  }
  SECTION("another order") {
    std::swap(entries[1], entries[2]);
    check_first_fault(3, "out of order");
  }
  SECTION("an earlier time") {
    entries[4].time = 999;
    sign(entries[4], new_key);
    check_first_fault(5, "time");
  }
  SECTION("the retired key") {
    sign(entries[4], old_key);
    check_first_fault(5, fingerprint(old_key.public_key()));
  }
  SECTION("a second start") {
    add("start", entries[0].fields);
    check_first_fault(6, "game 1 already has a start, in entry 1");
  }
  SECTION("a second result") {
    add("result", entries[2].fields);
    check_first_fault(6, "game 1 already has a result, in entry 3");
  }
  SECTION("a result with no start") {
    add("result", {{"game", "3"}});
    check_first_fault(6, "game 3 has a result before any start");
  }
  SECTION("another player's result") {
    add("start", {{"game", "3"}, {"player", "ada"}});
    add("result", {{"game", "3"}, {"player", "bob"}});
    check_first_fault(7, "another player");
  }
}

TEST_CASE_METHOD(SampleChain, "a ledger that was cut or forged whole fails a receipt or a key") {
  const std::string receipt = receipt_for(entries.back());
  entries.pop_back();
  REQUIRE(report().fault_count == 0);
  CHECK_THAT(report("", {receipt}).faults.at(0).cause, Catch::Contains(receipt));
  // The ledger hands over to that key, as any forger could make it do.
  CHECK_THAT(report(fingerprint(new_key.public_key())).faults.at(0).cause,
             Catch::Contains("has signed no entry"));
}

TEST_CASE_METHOD(SampleChain, "a ledger is read from lines and from arrays") {
  add("rules", {{"text", std::string(std::size_t{128} * 1024, '\n')}});
  std::string lines = "\xef\xbb\xbf";
  for (const LedgerEntry& entry : entries) {
    lines += entry_as_json(entry) + "\r\n";
  }
  CHECK(ledger_read_from(lines) == entries);
  const std::span all(entries);
  CHECK(ledger_read_from(entries_as_json(all.first(2)) + entries_as_json(all.subspan(2)) +
                         entries_as_json({})) == entries);
}

TEST_CASE_METHOD(SampleChain, "what is not a ledger is refused with its line and the cause") {
  const std::string good = entry_as_json(entries[0]);
  const auto check_refused = [&](const std::string& from, const std::string& to,
                                 const char* cause) {
    std::string bad = good;
    bad.replace(bad.find(from), from.size(), to);
    CHECK_THROWS_WITH(ledger_read_from(good + '\n' + bad),
                      Catch::StartsWith("line 2: ") && Catch::Contains(cause));
  };
  check_refused("{", "<html>", "not a ledger");
  check_refused("{", "[{", "cut short");
  check_refused(R"("index":1)", R"("index":-1)", "index is not a whole number");
  check_refused(R"("game":"1")", R"("game":"2","game":"1")", "twice");
  check_refused(R"("ada")", R"("\u001b[2J")", "player is not printable");
  check_refused(R"("ada")", "[[[[]]]]", "nested");
  check_refused("ada", std::string(std::size_t{1024} * 1024, 'a'), "larger than");
  check_refused(R"("key":")", R"("key":"0)", "key is not 64");
  check_refused(to_hex(entries[0].hash()), std::string(64, '0'), "hash that is not its own");
}

TEST_CASE("a result's entry covers the whole result and the log") {
  const auto fields = [](const char* killer, char key) {
    return result_entry_fields(1, "ada", {{"killer", killer}}, {key_event(key_of(key))});
  };
  CHECK(fields("rat", 'h').text("result_hash") != fields("ogre", 'h').text("result_hash"));
  CHECK(fields("rat", 'h').text("log_hash") != fields("rat", 'j').text("log_hash"));
}

}  // namespace gloam::protocol
