#include "sql/store/database/site_role.hpp"

namespace gloam::sql {

void create_role_if_missing(Connection& database, const std::string& role) {
  Transaction transaction(database);
  database.run(
      "select pg_advisory_xact_lock(hashtext('gloam migrations')), set_config('gloam.role', $1, "
      "true)",
      {role});
  database.run(R"(
    do $$ begin
      if to_regrole(quote_ident(current_setting('gloam.role'))) is null then
        execute format('create role %I login', current_setting('gloam.role'));
      end if;
    end $$)");
  transaction.commit();
}

// The rights are not in a migration, because the role is the operator's choice, and no backup has
// it. A table is closed to the site until it is listed here.
void grant_site_rights(Connection& owner, Connection& site) {
  const std::string role = site.run("select current_user as name").front().text("name");
  Transaction transaction(owner);
  owner.run(
      "select pg_advisory_xact_lock(hashtext('gloam migrations')), set_config('gloam.role', $1, "
      "true)",
      {role});
  owner.run(R"(
    do $$ declare site text := quote_ident(current_setting('gloam.role')); begin
      execute 'grant select on
        announcements, board_entries, board_groups, committed_logs, current_engines, delayed_games,
        engines, erased_accounts, feed_breaks, feed_lengths, feed_lines, former_names,
        game_progress, game_records,
        game_seeds, game_stories, game_summaries, games, games_on_show, guest_games,
        guest_options, guest_recordings, guest_reels, guest_results, guest_screens, guest_sittings,
        guest_ttyrecs, guests_in_play, held_games, imported_ttyrecs, leases, ledger,
        listed_guest_results, lit_windows, live_nodes, log_chunks, milestones, nodes, offered_games,
        played_names, player_tallies, private_parties, seats,
        released_tournaments, removed_games, resume_points, retirements, ruleset_choices, search_terms, server_state,
        shuns, streaks, tallies, tournament_summaries, tournaments, watchable_games to ' || site;
      execute 'grant select (id, name, is_admin, is_bot, is_organiser, is_muted, refuses_watchers,
                             is_deleted, ban_reason, created_at) on accounts to ' || site;
      execute 'grant select, insert, update, delete on audiences to ' || site;
    end $$)");
  const Rows rights = owner.run(R"(
    select from pg_roles
    where pg_has_role($1, oid, 'member')
      and (rolcreaterole or has_column_privilege(oid, 'accounts', 'password_hash', 'select')
           or has_column_privilege(oid, 'server_keys', 'secret', 'select')))",
                                {role});
  if (!rights.empty()) {
    throw std::runtime_error("the role " + role +
                             " of web.database_url can get at passwords and keys: give the site a "
                             "role of its own, with no rights but to log in");
  }
  transaction.commit();
}

}  // namespace gloam::sql
