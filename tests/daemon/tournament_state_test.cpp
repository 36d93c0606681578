#include <catch2/catch.hpp>

#include "tests/daemon/scripted_tournament.hpp"

namespace gloam::daemon {

using Catch::Contains;

TEST_CASE("a tournament begins with rules that pin the game and have not ended") {
  const auto begin = [](const Rules& rules, std::int64_t time) {
    TournamentState().apply(
        {.time = time, .kind = "rules", .fields = {{"text", rules_text(rules)}}});
  };
  Rules rules = ScriptedTournament::rules_from("");
  CHECK_NOTHROW(begin(rules, 1999));
  CHECK_THROWS_WITH(begin(rules, 2000), Contains("already passed"));
  CHECK_THROWS_WITH(begin(ScriptedTournament::rules_from("shared_seed = true"), 0),
                    Contains("secret_commitment"));
  rules.rulesets.clear();
  CHECK_THROWS_WITH(begin(rules, 0), Contains("must pin"));
  CHECK_THROWS_WITH(TournamentState().apply({.kind = "close"}), Contains("first entry"));
  CHECK_THAT(ScriptedTournament().objection("bribe"), Contains("'bribe'"));
  CHECK_THAT(ScriptedTournament().objection("close", {{"tournament", "other"}}),
             Contains("belongs to 'other'"));
}

TEST_CASE("entry is by invitation and by the age of an account") {
  ScriptedTournament cup("invited = Ada, bob\naccount_days = 1");
  CHECK_THAT(cup.objection("join", {{"player", "eve"}, {"account_created", "-90000"}}),
             Contains("not invited"));
  CHECK(cup.objection("join", {{"player", "ADA"}, {"account_created", "-85400"}}).empty());
  const protocol::Fields bob{{"player", "bob"}, {"account_created", "-85399"}};
  CHECK_THAT(cup.objection("join", bob), Contains("1 day old"));
  CHECK_THAT(cup.objection("join", {{"player", "bob"}}), Contains("1 day old"));
  cup.time = 2000;
  CHECK_THAT(cup.objection("join", bob), Contains("ended at"));
  cup.time = 1001;
  CHECK(cup.objection("join", bob).empty());
  CHECK(cup.state.entrants().at("ada").name == "ADA");
  CHECK_THAT(ScriptedTournament().objection("join", {{"player", "a\nb"}}),
             Contains("not a player's name"));
}

TEST_CASE("words change a shared seed until the start") {
  ScriptedTournament cup("shared_seed = true");
  const std::string wordless = cup.world_commitment();
  cup.tell("join", {{"player", "bob"}});
  CHECK(cup.world_commitment() == wordless);
  cup.tell("join", {{"player", "ada"}, {"word", "one"}});
  const std::string first = cup.world_commitment();
  cup.tell("join", {{"player", "ada"}, {"word", "two"}});
  CHECK(std::set{wordless, first, cup.world_commitment()}.size() == 3);
  CHECK(cup.state.world_key({1}) != cup.state.world_key({2}));
  for (const std::string& word : {std::string(65, 'x'), std::string("a\nb")}) {
    CHECK_THAT(cup.objection("join", {{"player", "eve"}, {"word", word}}), Contains("1 to 64"));
  }
  CHECK_FALSE(cup.state.entrants().contains("eve"));
  cup.time = 1000;
  CHECK_THAT(cup.objection("join", {{"player", "bob"}, {"word", "late"}}), Contains("has started"));
  CHECK_THAT(cup.objection("join", {{"player", "ada"}}), Contains("has started"));
  CHECK(cup.objection("join", {{"player", "ada"}, {"word", "two"}}).empty());
  CHECK_THAT(ScriptedTournament().objection("join", {{"player", "ada"}, {"word", "w"}}),
             Contains("no shared seed"));
}

TEST_CASE("clans have a size and a freeze") {
  ScriptedTournament cup("[clans]\nsize = 2\nfreeze = in 1500");
  const auto join = [&](const std::string& player, const std::string& clan) {
    return cup.objection("join", {{"player", player}, {"clan", clan}});
  };
  CHECK(join("ada", "Moles").empty());
  CHECK(join("bob", "MOLES").empty());
  CHECK(cup.state.entrants().at("bob").clan == "Moles");
  CHECK_THAT(join("eve", "moles"), Contains("Moles is full"));
  CHECK(join("bob", "moles").empty());
  CHECK(join("bob", "Bats").empty());
  CHECK(join("eve", "moles").empty());
  for (const char* const name : {"<b>", " Bats", "a  b", "abcdefghijklmnopqrstuvwxy"}) {
    CHECK_THAT(join("dan", name), Contains("a clan's name"));
  }
  cup.time = 1500;
  CHECK_THAT(join("dan", "Bats"), Contains("frozen"));
  CHECK_THAT(join("bob", ""), Contains("frozen"));
  CHECK(join("dan", "").empty());
  CHECK_THAT(ScriptedTournament().objection("join", {{"player", "ada"}, {"clan", "Moles"}}),
             Contains("no clans"));
}

TEST_CASE("a tournament game starts only in its time and within the attempts") {
  ScriptedTournament cup("attempts = 2");
  const auto start = [&](std::int64_t game_id, const std::string& player) {
    return cup.objection("start", cup.game_fields(game_id, player));
  };
  cup.tell("join", {{"player", "ada"}});
  cup.tell("join", {{"player", "bob"}});
  CHECK_THAT(cup.objection("open"), Contains("cannot open before"));
  CHECK_THAT(start(1, "ada"), Contains("has not opened"));
  cup.open();
  CHECK_THAT(cup.objection("open"), Contains("already open"));
  CHECK_THAT(start(1, "eve"), Contains("has not joined"));
  CHECK(start(1, "ada").empty());
  CHECK_THAT(start(1, "bob"), Contains("not a new one"));
  CHECK_THAT(start(2, "Ada"), Contains("game 1 has no result"));
  cup.finish(1);
  cup.play("ada");
  CHECK_THAT(start(3, "ada"), Contains("no attempts left"));
  cup.time = 2000;
  CHECK_THAT(start(3, "bob"), Contains("ended at"));
  cup.time = 1999;
  cup.tell("close");
  CHECK_THAT(start(3, "bob"), Contains("has closed"));
}

TEST_CASE("a tournament game has the pinned mode and ruleset and world") {
  ScriptedTournament cup("shared_seed = true");
  cup.play("ada");
  cup.tell("join", {{"player", "bob"}});
  for (const char* const name : {"mode", "ruleset", "world_commitment"}) {
    protocol::Fields fields = cup.game_fields(2, "bob");
    fields.set(name, "other");
    CHECK_THAT(cup.objection("start", fields), Contains("game 2"));
  }
  CHECK_THAT(cup.objection("start", cup.game_fields(2, "ada")), Contains("allows 1 attempt"));
  CHECK(cup.start("bob") == 2);
}

TEST_CASE("a start has one result with voids before it and verdicts after") {
  ScriptedTournament cup;
  protocol::Fields game = cup.game_fields(cup.start("ada"), "ada");
  game.set("verdict", "rejected");
  CHECK_THAT(cup.objection("result", cup.game_fields(2, "ada")), Contains("has no start"));
  CHECK_THAT(cup.objection("result", cup.game_fields(1, "bob")), Contains("started by ada"));
  CHECK_THAT(cup.objection("verdict", game), Contains("before its result"));
  cup.tell("result", game);
  CHECK(cup.state.attempts().at(1).result_index == cup.entries);
  CHECK_THAT(cup.objection("result", game), Contains("already has a result"));
  CHECK_THAT(cup.objection("void", game), Contains("after its result"));
  cup.tell("verdict", game);
  CHECK(cup.state.attempts().at(1).is_rejected);
  game.set("verdict", "verified");
  cup.tell("verdict", game);
  CHECK_FALSE(cup.state.attempts().at(1).is_rejected);
  game.set("verdict", "unsure");
  CHECK_THAT(cup.objection("verdict", game), Contains("'unsure'"));
}

TEST_CASE("the reveal follows the close and every result and keeps its commitment") {
  ScriptedTournament cup("shared_seed = true");
  const protocol::Fields secret{{"secret", protocol::to_hex(ScriptedTournament::secret)}};
  const std::string hash(64, 'a');
  cup.start("ada");
  CHECK_THAT(cup.objection("reveal", secret), Contains("before its close"));
  cup.tell("close");
  CHECK_THAT(cup.objection("close"), Contains("already closed"));
  CHECK_THAT(cup.objection("reveal", secret), Contains("game 1 of ada has no result"));
  cup.finish(1);
  CHECK_THAT(cup.objection("standings", {{"hash", hash}}), Contains("before its reveal"));
  CHECK_THAT(cup.objection("reveal", {{"secret", "xyz"}}), Contains("hexadecimal"));
  CHECK_THAT(cup.objection("reveal", {{"secret", hash}}), Contains("does not match"));
  CHECK_FALSE(cup.state.secret());
  cup.tell("reveal", secret);
  CHECK(cup.state.secret() == ScriptedTournament::secret);
  CHECK_THAT(cup.objection("reveal", secret), Contains("already revealed"));
  cup.tell("standings", {{"hash", hash}});
  CHECK(cup.state.standings_hash() == hash);
  cup.tell("disqualify", {{"player", "ada"}, {"reason", "a bot"}});
  CHECK(cup.state.standings_hash().empty());

  ScriptedTournament rigged("shared_seed = true");
  const std::string chosen = rigged.world_commitment();
  rigged.tell("join", {{"player", "ada"}, {"word", "ignored"}});
  rigged.time = 1000;
  rigged.tell("open", {{"world_commitment", chosen}});
  rigged.tell("close");
  CHECK_THAT(rigged.objection("reveal", secret), Contains("do not give the seed"));

  ScriptedTournament called_off("shared_seed = true");
  called_off.tell("close");
  CHECK_THROWS_WITH(called_off.open(), Contains("has closed"));
  CHECK(called_off.objection("reveal", secret).empty());
}

TEST_CASE("a disqualified entrant can only finish their game") {
  ScriptedTournament cup;
  cup.start("ada");
  CHECK_THAT(cup.objection("disqualify", {{"player", "bob"}, {"reason", "a bot"}}),
             Contains("has not joined"));
  CHECK_THAT(cup.objection("disqualify", {{"player", "ada"}, {"reason", " "}}),
             Contains("needs a reason"));
  cup.tell("disqualify", {{"player", "ADA"}, {"reason", "a bot"}});
  CHECK_THAT(cup.objection("disqualify", {{"player", "ada"}, {"reason", "again"}}),
             Contains("already"));
  cup.finish(1);
  CHECK_THROWS_WITH(cup.start("ada"), Contains("disqualified from cup: a bot"));
  CHECK_THAT(cup.objection("join", {{"player", "ada"}}), Contains("disqualified"));
}

TEST_CASE("an amendment cannot change what was played") {
  const std::string lines =
      "attempts = 3\n[clans]\nsize = 2\nfreeze = in 900\n[[trophy]]\nname = A\noutcome = won";
  struct Amendment {
    void (*change)(Rules&);
    bool is_allowed_before_opening;
    /// This is empty if the change is allowed after the opening.
    std::string objection;
  };
  for (const Amendment& amendment : std::vector<Amendment>{
           {[](Rules& rules) { rules.end = 1001; }, true, ""},
           {[](Rules& rules) { rules.attempts = 0; }, true, ""},
           {[](Rules& rules) {
              rules.invited = {"Ada", "bob", "eve"};
            },
            true, ""},
           {[](Rules& rules) {
              rules.trophies.push_back({.name = "B", .deed = {.least_depth = 2}});
            },
            true, ""},
           {[](Rules& rules) { rules.start = 1100; }, true, "start must stay"},
           {[](Rules& rules) { rules.modes = {"arena"}; }, true, "mode must stay"},
           {[](Rules& rules) { rules.rulesets = {"r2"}; }, true, "ruleset must stay"},
           {[](Rules& rules) { rules.blitz.emplace(); }, true, "blitz"},
           {[](Rules& rules) { rules.scoring = Scoring::streak; }, true, "scoring"},
           {[](Rules& rules) { rules.tie_breaks = {TieBreak::wins}; }, true, "tie-breaks"},
           {[](Rules& rules) { rules.attempts = 2; }, true, "fewer attempts"},
           {[](Rules& rules) { rules.trophies.clear(); }, true, "trophy 'A'"},
           {[](Rules& rules) { rules.clans->freeze = 1500; }, true, "frozen"},
           {[](Rules& rules) { rules.name = "other"; }, false, "the name"},
           {[](Rules& rules) {
              rules.shares_seed = true;
              rules.attempts = 1;
            },
            false, "seed is shared"},
           {[](Rules& rules) {
              rules.start = 1;
              rules.end = rules.clans->freeze = 400;
            },
            false, "already passed"},
           {[](Rules& rules) { rules.invited = {"ada"}; }, false, "bob has joined"},
           {[](Rules& rules) { rules.clans->size = 1; }, false, "2 members"},
           {[](Rules& rules) { rules.clans.reset(); }, false, "2 members"}}) {
    ScriptedTournament before(lines);
    before.tell("join", {{"player", "ada"}, {"clan", "Moles"}});
    before.tell("join", {{"player", "bob"}, {"clan", "Moles"}});
    ScriptedTournament after = before;
    after.open();
    Rules rules = before.state.rules();
    amendment.change(rules);
    const protocol::Fields fields{{"text", rules_text(rules)}};
    INFO(fields.text("text"));
    CHECK(before.objection("rules", fields).empty() == amendment.is_allowed_before_opening);
    CHECK_THAT(after.objection("rules", fields), Contains(amendment.objection));
    CHECK((after.state.rules() == rules) == amendment.objection.empty());
    after.tell("close");
    CHECK_THAT(after.objection("rules", fields), Contains("has closed"));
  }
}

TEST_CASE("no one both commentates and enters") {
  ScriptedTournament cup("shared_seed = true\ncommentators = Eve");
  const auto naming = [](const std::string& commentator) {
    return protocol::Fields{
        {"text", rules_text(ScriptedTournament::rules_from(
                     "shared_seed = true\nscreen_delay = 60\ncommentators = " + commentator))}};
  };
  cup.start("ada");
  CHECK_THAT(cup.objection("rules", naming("ADA")), Contains("cannot be a commentator"));
  protocol::Fields recommitted = naming("bob");
  recommitted.set("secret_commitment", std::string(64, 'a'));
  CHECK_THAT(cup.objection("rules", recommitted), Contains("commitment"));
  CHECK(cup.objection("rules", naming("bob")).empty());
  CHECK_THAT(cup.objection("join", {{"player", "bob"}}), Contains("commentator"));
  CHECK_THAT(cup.objection("join", {{"player", "eve"}}), Contains("commentator"));
}

}  // namespace gloam::daemon
