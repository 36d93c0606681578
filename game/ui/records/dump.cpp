#include "game/ui/records/dump.hpp"

#include <algorithm>
#include <utility>

#include "game/rules/turns/score.hpp"
#include "game/ui/game.hpp"
#include "game/ui/party/party_words.hpp"
#include "game/ui/records/achievements.hpp"
#include "game/ui/records/conducts.hpp"
#include "game/ui/records/dump_character.hpp"
#include "game/ui/records/last_map.hpp"
#include "game/ui/records/party_records.hpp"
#include "game/ui/records/results.hpp"
#include "game/ui/records/story.hpp"
#include "game/ui/words/messages.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

void dump_party(DumpText& dump, Session& session) {
  dump.heading("The party");
  as_each(session, session.world.everybody(), [&] {
    const rules::View view = session.view();
    dump.line(fill(
        "  {} the {} scored {}, and {}.",
        {session.name(), about(view.background()).name, view.score(),
         session.world.fate().outcome == rules::Outcome::died ? "fell" : cause_of_end(session)}));
  });
  dump.line(fill("  Together they scored {}.", {score_of(session.world)}));
}

void dump_summary(DumpText& dump, const Session& session) {
  const rules::View view = session.view();
  if (session.has_begun()) {
    dump.heading("The story");
    for (const std::string& sentence : story_of(session)) {
      dump.line("  " + sentence);
    }
  }
  dump.heading("How it ended");
  dump.line(fill("  {} the {} ({}): {}.", {session.name(), about(view.background()).name,
                                           about(view.people()).name, cause_of_end(session)}));
  dump.line(
      fill("  In {}, {} {} of {}, on turn {}.",
           {the_place(view.place()), view.mode() == content::Mode::arena ? "in round" : "at depth",
            view.depth(), view.last_depth(), view.turns()}));
  if (view.deepest() > view.depth()) {
    dump.line(fill("  The deepest depth reached was {}.", {view.deepest()}));
  }
}

void dump_score(DumpText& dump, const rules::World& world) {
  const auto row = [&](std::string_view reason, int points) {
    dump.line(fill("  {}{}", {padded(std::string(reason), 28), right_aligned(points, 7)}));
  };
  dump.heading("Score");
  for (const rules::ScoreLine& item : rules::itemised_score(world, world.seat())) {
    row(item.reason, item.points);
  }
  row("Total", rules::score(world, world.seat()));
}

void dump_map(DumpText& dump, const rules::View& view) {
  dump.heading("The map, as last seen");
  const protocol::Screen map = draw_last_map(view);
  for (int row = 0; row < map.size().rows; ++row) {
    dump.line(padded(map.row_text(row), map.size().columns));
  }
}

void dump_messages(DumpText& dump, const Session& session) {
  const rules::Journal& journal = session.world.journal();
  constexpr int shown = 20;
  dump.heading("Last messages");
  for (int age = std::min(journal.size(), shown) - 1; age >= 0; --age) {
    // The names and words of the dead stay out of a dump.
    const rules::Event& event = journal.recent(age);
    dump.line(detailed_message(
        event, session.is_party() ? message_for(event, session) : message_for(event)));
  }
}

/// The deepest kinds first.
void dump_kills(DumpText& dump, const rules::View& view) {
  auto kinds = content::all<content::Monster>;
  std::sort(kinds.begin(), kinds.end(), [](content::Monster one, content::Monster other) {
    return std::pair(about(one).level, one) > std::pair(about(other).level, other);
  });
  dump.heading("Kills");
  int total = 0;
  for (const content::Monster kind : kinds) {
    if (view.kills(kind) > 0) {
      total += view.kills(kind);
      dump.line(fill("{}  {}", {right_aligned(view.kills(kind), 6), about(kind).name}));
    }
  }
  dump.line(total == 0 ? "  None." : fill("{}  in all", {right_aligned(total, 6)}));
}

void dump_timeline(DumpText& dump, const Session& session) {
  dump.heading("Timeline");
  for (const rules::Event& event : session.world.timeline()) {
    dump.line(fill("{}  {}", {right_aligned(event.turn, 6), capitalised(milestone_text(event))}));
  }
  dump.line(
      fill("{}  The end: {}", {right_aligned(session.world.turns(), 6), cause_of_end(session)}));
}

void dump_conducts(DumpText& dump, const rules::HeroCounts& deeds) {
  dump.heading("Conducts");
  for (const Conduct& conduct : conducts) {
    const int count = deeds.*conduct.breaches;
    dump.line("  " + (count == 0 ? std::string(conduct.kept)
                                 : fill(conduct.broken, {counted(count, conduct.noun)})));
  }
}

void dump_achievements(DumpText& dump, const rules::World& world) {
  bool has_heading = false;
  for (const Achievement& achievement : achievements()) {
    if (achievement.is_earned(world)) {
      if (!std::exchange(has_heading, true)) {
        dump.heading("Achievements");
      }
      dump.line(fill("  {}: {}", {achievement.name, achievement.description}));
    }
  }
}

void dump_verification(DumpText& dump, const protocol::Setup& setup) {
  dump.heading("To verify this game");
  if (setup.id > 0) {
    dump.line(fill("  ssh play@HOST replay {} > game.gloam", {std::to_string(setup.id)}));
  }
  dump.line("  gloam verify game.gloam");
}

}  // namespace

std::string write_dump(const Session& ended) {
  Session session = ended;
  const protocol::Setup& setup = session.setup;
  DumpText dump;
  dump.line(fill("Gloam {}, {}{}{}",
                 {rules_version(), about(session.world.mode).name,
                  session.is_party() ? fill(" for {}", {session.world.party_size()}) : "",
                  setup.id > 0 ? ", game " + std::to_string(setup.id) : ""}));
  if (session.is_party()) {
    dump_party(dump, session);
  }
  as_each(session, session.world.everybody(), [&] {
    const rules::View view = session.view();
    if (session.is_party()) {
      dump.heading(fill("The part of {}", {session.name()}));
    }
    if (!session.has_begun() && session.is_party()) {
      dump.line("  They never set out.");
      return;
    }
    dump_summary(dump, session);
    dump_score(dump, session.world);
    dump_character(dump, session.world);
    dump_map(dump, view);
    dump_messages(dump, session);
    dump_kills(dump, view);
    dump_timeline(dump, session);
    dump_conducts(dump, view.deeds());
    if (!session.is_party()) {
      dump_achievements(dump, session.world);
    }
  });
  dump_verification(dump, session.setup);
  return std::move(dump).text();
}

}  // namespace gloam::ui
