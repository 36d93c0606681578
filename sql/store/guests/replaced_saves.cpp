#include "sql/store/guests/replaced_saves.hpp"

#include "game/protocol/wire/crypto.hpp"
#include "sql/store/guests/guest_folders.hpp"
#include "sql/store/ledger/interventions.hpp"

namespace gloam::sql {

void replace_save(Connection& database, const Account& player, const SaveReplacement& replacement) {
  protocol::Fields fields{{"player", player.name},
                          {"guest", replacement.game},
                          {"actor", "(operator)"},
                          {"action", replacement.action}};
  if (const auto before = guest_folder_of(database, player.id, replacement.game)) {
    fields.set("before", protocol::to_hex(protocol::digest(*before)));
  }
  if (!replacement.stored_at.empty()) {
    fields.set("stored_at", replacement.stored_at);
  }
  if (replacement.archive) {
    fields.set("after", protocol::to_hex(protocol::digest(*replacement.archive)));
    save_guest_folder(database, player.id, replacement.game, *replacement.archive);
  } else {
    database.run("delete from guest_folders where account_id = $1 and game = $2",
                 {player.id, replacement.game});
  }
  record_intervention(database, "save", fields, LedgerPolicy::always);
}

}  // namespace gloam::sql
