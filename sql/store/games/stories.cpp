#include "sql/store/games/stories.hpp"

#include "game/protocol/replay/compression.hpp"
#include "game/protocol/terminal/screen_difference.hpp"
#include "game/protocol/wire/bytes.hpp"

namespace gloam::sql {
namespace {

std::string packed_samples(const std::vector<Sample>& samples) {
  protocol::Writer out;
  for (const Sample& sample : samples) {
    for (const std::int64_t value : {sample.turn, sample.health, sample.max_health, sample.depth}) {
      out.number(value);
    }
  }
  return protocol::compress(out.bytes());
}

std::vector<Sample> unpacked_samples(std::string_view packed) {
  const std::string bytes = protocol::expand(packed, "the story's samples");
  std::vector<Sample> samples;
  for (protocol::Reader in(bytes); !in.empty();) {
    samples.push_back({in.number32(), in.number32(), in.number32(), in.number32()});
  }
  return samples;
}

Parameter packed_map(const std::optional<protocol::Screen>& map) {
  if (!map) {
    return std::nullopt;
  }
  return Binary{protocol::compress(protocol::encode_difference(protocol::Screen(), *map))};
}

struct MilestoneColumns {
  void add(const Milestone& milestone) {
    kinds.add(milestone.kind);
    texts.add(milestone.text);
    turns.add(milestone.turn);
    events.add(milestone.event);
    lines.add(milestone.line);
  }

  Array kinds;
  Array texts;
  Array turns;
  Array events;
  Array lines;
};

}  // namespace

Story story_of(Connection& database, const GameSummary& game) {
  Story story;
  if (game.is_withheld || game.is_private()) {
    return story;
  }
  for (const Row& row :
       database.run("select * from milestones where game_id = $1 order by number", {game.id})) {
    story.milestones.push_back(
        {row.text("kind"), row.text("text"), row.number("turn"), row.number("event")});
  }
  if (game.verdict != "verified") {
    return story;
  }
  for (const Row& row : database.run("select * from game_stories where game_id = $1", {game.id})) {
    story.samples = unpacked_samples(row.bytes("samples"));
    if (const std::string map = row.bytes("map"); !map.empty()) {
      protocol::apply_difference(story.map.emplace(), protocol::expand(map, "the story's map"));
    }
  }
  return story;
}

void save_claims(Connection& database, std::span<const MilestoneClaim> claims) {
  Array ids;
  Array tokens;
  Array numbers;
  MilestoneColumns columns;
  for (const MilestoneClaim& claim : claims) {
    ids.add(claim.lease.game_id);
    tokens.add(claim.lease.token);
    numbers.add(claim.number);
    columns.add(claim.milestone);
  }
  database.run(R"(
    with claims as (
      select claim.*
      from unnest($1::bigint[], $2::bigint[], $3::integer[], $4::text[], $5::text[], $6::bigint[],
                  $7::bigint[], $8::text[]) as claim (game_id, token, number, kind, text, turn, event, line)
      join leases using (game_id, token)
    ), lines as (
      insert into milestone_lines
      select game_id, number, line from claims where line <> '' order by game_id, number
      on conflict do nothing
    )
    insert into milestones (game_id, number, kind, text, turn, event)
    select game_id, number, kind, text, turn, event from claims order by game_id, number
    on conflict do nothing)",
               {ids, tokens, numbers, columns.kinds, columns.texts, columns.turns, columns.events,
                columns.lines});
}

bool has_verified_story(Connection& database, std::int64_t game_id) {
  return !database.run("select from game_stories where game_id = $1", {game_id}).empty();
}

void save_verified_story(Connection& database, std::int64_t game_id, const Story& story) {
  MilestoneColumns columns;
  for (const Milestone& milestone : story.milestones) {
    columns.add(milestone);
  }
  // A milestone that was stored in play keeps its time. Any other was reached by the game's end.
  database.run(R"(
    with unfounded as (
      delete from milestones where game_id = $1 and number >= cardinality($2::text[])
    ), lines as (
      insert into milestone_lines
      select $1, place - 1, line from unnest($8::text[]) with ordinality as found (line, place)
      where line <> '' on conflict do nothing
    ), story as (
      insert into game_stories values ($1, $6, $7)
      on conflict (game_id) do update set samples = excluded.samples, map = excluded.map
    )
    insert into milestones
    select $1, place - 1, kind, text, turn, event, (select ended_at from games where id = $1)
    from unnest($2::text[], $3::text[], $4::bigint[], $5::bigint[])
           with ordinality as found (kind, text, turn, event, place)
    on conflict (game_id, number) do update
    set kind = excluded.kind, text = excluded.text, turn = excluded.turn, event = excluded.event
    where (milestones.kind, milestones.text, milestones.turn, milestones.event)
          <> (excluded.kind, excluded.text, excluded.turn, excluded.event))",
               {game_id, columns.kinds, columns.texts, columns.turns, columns.events,
                Binary{packed_samples(story.samples)}, packed_map(story.map), columns.lines});
}

}  // namespace gloam::sql
