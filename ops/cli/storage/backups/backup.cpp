#include "ops/cli/storage/backups/backup.hpp"

#include <fmt/core.h>

#include "daemon/base/system/text.hpp"
#include "sql/store/backups/restoration.hpp"
#include "sql/store/database/schema.hpp"
#include "sql/store/database/snapshot.hpp"

namespace gloam::ops {

std::int64_t write_backup(sql::Connection& database, const BackupWriter::Sink& sink) {
  sql::Snapshot snapshot(database);
  BackupWriter writer(sink);
  writer.begin_section({{"section", "label"},
                        {"made_at", std::to_string(snapshot.taken_at())},
                        {"migration", std::to_string(snapshot.migration())},
                        {"lineage", sql::lineage_of(database)},
                        {"postgres", snapshot.postgres_version()}});
  for (const sql::TableShape& table : snapshot.tables()) {
    writer.begin_section({{"section", "table"}, {"name", table.name}, {"columns", table.columns}});
    snapshot.copy_rows(table, [&writer](std::string_view row) { writer.write(row); });
  }
  for (const auto& [name, last_value] : snapshot.sequences()) {
    writer.begin_section(
        {{"section", "sequence"}, {"name", name}, {"last_value", std::to_string(last_value)}});
  }
  return writer.finish();
}

BackupLabel read_backup_label(BackupReader& reader) {
  const protocol::Fields heading = reader.next_section().value_or(protocol::Fields());
  BackupLabel label{heading.number("made_at"), heading.number("migration"),
                    heading.text("lineage")};
  if (heading.text("section") != "label" || label.made_at <= 0 || label.migration <= 0) {
    reader.refuse("is damaged: it does not say when it was made, and at which migration");
  }
  if (label.migration > sql::known_migrations()) {
    reader.refuse(
        fmt::format("has migration {} from a later Gloam, and this one knows {}: upgrade Gloam",
                    label.migration, sql::known_migrations()));
  }
  return label;
}

Restored restore_backup(sql::Connection& database, BackupReader& reader, const BackupLabel& label,
                        const sql::RestoreOptions& terms) {
  sql::Restoration restoration(database, label.migration, terms);
  Restored restored;
  while (const auto heading = reader.next_section()) {
    const std::string section = heading->text("section");
    const std::string name = heading->text("name");
    if (section == "sequence") {
      restoration.load_sequence(name, heading->number("last_value"));
    } else if (section != "table") {
      reader.refuse(fmt::format("has a section {} from a later Gloam: upgrade Gloam",
                                daemon::in_quotes(section)));
    } else if (!restoration.load_table({name, heading->text("columns")},
                                       [&reader] { return reader.next_bytes(); })) {
      restored.foreign_tables.push_back(name);
    }
  }
  restored.rewinding = restoration.finish(label.made_at);
  return restored;
}

}  // namespace gloam::ops
