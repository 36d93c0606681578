#include "sql/store/boards/search.hpp"

#include <algorithm>
#include <limits>

#include "sql/store/accounts/names.hpp"
#include "sql/store/boards/boards.hpp"

namespace gloam::sql {
namespace {

using GameIds = std::vector<std::int64_t>;

/// This must match the table `search_terms`.
constexpr std::int64_t games_per_block = 4096;
/// How many dumps one page may read, to see whether words stand together.
constexpr std::size_t most_dumps_read = 500;

struct SearchPlan {
  /// A game must have every term in the index. The first term is likely the rarest.
  std::vector<std::string> terms;
  /// Regular expressions that the dump must match.
  std::vector<std::string> phrases;
  bool needs_verdict = false;
};

// The SQL function that splits dumps splits the text too. Text between quotes is a phrase.
void add_words(Connection& database, const std::string& text, SearchPlan& plan) {
  const Rows rows = database.run(R"(
    select left(word, 64) as word, piece
    from regexp_split_to_table($1, '["“”]') with ordinality pieces (prose, piece),
         unnest(words_of(prose)) with ordinality words (word, nth)
    order by piece, nth limit 32)",
                                 {text});
  std::map<std::int64_t, std::vector<std::string>> pieces;
  for (const Row& row : rows) {
    plan.terms.push_back(row.text("word"));
    pieces[row.number("piece")].push_back(row.text("word"));
  }
  if (rows.empty()) {
    plan.terms.emplace_back();  // No game has the empty term.
  }
  for (const auto& [piece, words] : pieces) {
    if (piece % 2 == 0 && words.size() > 1) {
      std::string phrase;
      for (const std::string& word : words) {
        phrase += (phrase.empty() ? "(?:^|[^a-z0-9])" : "[^a-z0-9]+") + word;
      }
      plan.phrases.push_back(phrase + "(?:$|[^a-z0-9])");
    }
  }
}

SearchPlan plan_search(Connection& database, const GameFilter& filter, std::int64_t account_id) {
  SearchPlan plan;
  const auto add_fact = [&](const char* name, const std::string& value) {
    if (!value.empty()) {
      plan.terms.push_back(name + value);
    }
  };
  add_fact("player:", account_id == 0 ? "" : std::to_string(account_id));
  const std::size_t terms_of_any_game = plan.terms.size();
  add_fact("killer:", as_recorded(database, "killer", filter.killer));
  if (filter.text.find_first_not_of(' ') != std::string::npos) {
    add_words(database, filter.text, plan);
    add_fact("verdict:", "verified");
  }
  add_fact("place:", as_recorded(database, "place", filter.place));
  add_fact("outcome:", filter.outcome);
  plan.needs_verdict = plan.terms.size() > terms_of_any_game;
  add_fact("mode:", filter.mode);
  add_fact("state:", plan.terms.empty() && filter.state.empty() ? "ended" : filter.state);
  return plan;
}

/// Finds games with no verdict, which are not in the index yet.
GameIds pending_ids(Connection& database, const GameFilter& filter, std::int64_t account_id,
                    std::int64_t before, std::size_t most) {
  return numbers_in(database.run(R"(
    select id from games
    where verdict = 'pending' and id < $1
      and ($2::bigint in (0, account_id) or id in (select game_id from seats where account_id = $2))
      and ($3 = '' or mode = (select lower($3)))
      and ($4 = '' or (select lower($4)) = case
            when ended_at is not null then 'ended'
            when id in (select game_id from leases where node_id in (select id from live_nodes))
                 and not (select refuses_watchers from accounts where id = account_id)
                 and id not in (table private_parties)
              then 'live'
            else 'saved' end)
    order by id desc limit $5)",
                                 {before, account_id, filter.mode, filter.state, most}),
                    "id");
}

GameIds indexed_ids(Connection& database, const std::vector<std::string>& terms,
                    std::int64_t before, std::size_t most) {
  GameIds ids;
  // One block is enough for a common term, and a rare one may need a block for each game.
  for (std::size_t blocks = 2; before > 0 && ids.size() < most; blocks *= 5) {
    const Rows rows = database.run(R"(
      select block, games from (
        select block, (select bit_and(games) from search_terms
                       where term = any (terms) and block = lead.block
                       having count(*) = cardinality(terms)) as games
        from search_terms lead,
             (select array(select distinct lower(unnest($1::text[]) collate "C")) offset 0) t (terms)
        where term = lower(($1)[1] collate "C") and block <= least($2::bigint, 2147483647)::integer
        order by block desc offset 0) blocks
      where bit_count(games) > 0 order by block desc limit $3)",
                                   {Array(terms), (before - 1) / games_per_block, blocks});
    for (const Row& row : rows) {
      const std::int64_t first = row.number("block") * games_per_block;
      const std::string bits = row.text("games");
      for (std::size_t at = bits.rfind('1', before - 1 - first);
           at != std::string::npos && ids.size() < most;
           at = at == 0 ? std::string::npos : bits.rfind('1', at - 1)) {
        ids.push_back(first + static_cast<std::int64_t>(at));
      }
      before = first;
    }
    if (rows.size() < blocks) {
      break;
    }
  }
  return ids;
}

GameIds ids_with_phrases(Connection& database, const GameIds& candidates,
                         const std::vector<std::string>& phrases, std::size_t most) {
  return numbers_in(database.run(R"(
    select id from unnest($1::bigint[]) with ordinality candidates (id, nth)
    where (select lower(dump collate "C") ~ all ($2::text[]) from game_records where game_id = id)
    order by nth limit $3)",
                                 {Array(candidates), Array(phrases), most}),
                    "id");
}

}  // namespace

Paged<GameSummary> search_games(Connection& database, const GameFilter& filter,
                                const Slice& slice) {
  const auto account =
      filter.player.empty() ? Account{} : find_account_by_public_name(database, filter.player);
  if (!account) {
    return {};
  }
  const SearchPlan plan = plan_search(database, filter, account->id);
  const std::int64_t before =
      slice.after ? slice.after->id : std::numeric_limits<std::int64_t>::max();
  const std::size_t wanted = slice.most + 1;
  std::optional<std::int64_t> last_seen;
  GameIds ids;
  if (plan.phrases.empty()) {
    // In this order, a game that gets its verdict meanwhile is found twice, and not missed.
    if (!plan.needs_verdict) {
      ids = pending_ids(database, filter, account->id, before, wanted);
    }
    std::ranges::copy(indexed_ids(database, plan.terms, before, wanted), std::back_inserter(ids));
    std::ranges::sort(ids, std::greater());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  } else {
    const GameIds candidates = indexed_ids(database, plan.terms, before, most_dumps_read);
    ids = ids_with_phrases(database, candidates, plan.phrases, wanted);
    if (candidates.size() == most_dumps_read) {
      last_seen = candidates.back();
    }
  }
  if (ids.size() >= wanted) {
    ids.resize(slice.most);
    last_seen = ids.empty() ? before : ids.back();
  }
  Paged<GameSummary> page{.items = find_games(database, ids)};
  if (last_seen) {
    page.next = {.id = *last_seen,
                 .passed = slice.after.value_or(Cursor{}).passed + std::ssize(ids)};
  }
  return page;
}

}  // namespace gloam::sql
