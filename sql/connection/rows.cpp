#include "sql/connection/rows.hpp"

#include <libpq-fe.h>

#include <stdexcept>

#include "game/protocol/wire/bytes.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::sql {

std::string Row::text(const char* column) const { return value(column); }

std::int64_t Row::number(const char* column) const {
  return protocol::parse_integer(value(column)).value_or(0);
}

bool Row::flag(const char* column) const { return *value(column) == 't'; }

std::string Row::bytes(const char* column) const {
  std::size_t size = 0;
  const std::unique_ptr<unsigned char, decltype(&PQfreemem)> bytes(
      PQunescapeBytea(reinterpret_cast<const unsigned char*>(value(column)), &size), PQfreemem);
  if (!bytes) {
    throw std::bad_alloc();
  }
  return {reinterpret_cast<const char*>(bytes.get()), size};
}

const char* Row::value(const char* column) const {
  const int number = PQfnumber(result_.get(), column);
  if (number < 0) {
    throw std::logic_error(std::string("no column is named ") + column);
  }
  return PQgetvalue(result_.get(), index_, number);
}

std::string encode_rows(const Rows& rows) {
  protocol::Writer out;
  const PGresult* const result = rows.empty() ? nullptr : rows.front().result_.get();
  const int columns = PQnfields(result);
  out.number(columns);
  for (int column = 0; column < columns; ++column) {
    out.text(PQfname(result, column));
  }
  out.number(rows.size());
  for (const Row& row : rows) {
    for (int column = 0; column < columns; ++column) {
      out.text(PQgetvalue(result, row.index_, column));
    }
  }
  return out.take();
}

Rows decode_rows(std::string_view bytes) {
  protocol::Reader in(bytes);
  std::vector<std::string> names(in.number());
  std::vector<PGresAttDesc> columns;
  for (std::string& name : names) {
    name = in.text();
    columns.push_back({.name = name.data()});
  }
  const std::shared_ptr<PGresult> result(PQmakeEmptyPGresult(nullptr, PGRES_TUPLES_OK), PQclear);
  const int width = static_cast<int>(columns.size());
  bool is_whole = PQsetResultAttrs(result.get(), width, columns.data()) != 0;
  Rows rows;
  for (int index = 0, count = static_cast<int>(in.number()); index < count; ++index) {
    for (int column = 0; column < width; ++column) {
      const std::string_view value = in.text();
      is_whole =
          is_whole && PQsetvalue(result.get(), index, column, const_cast<char*>(value.data()),
                                 static_cast<int>(value.size())) != 0;
    }
    rows.emplace_back(result, index);
  }
  if (!is_whole) {
    throw std::bad_alloc();
  }
  return rows;
}

std::vector<std::int64_t> numbers_in(const Rows& rows, const char* column) {
  std::vector<std::int64_t> numbers;
  numbers.reserve(rows.size());
  for (const Row& row : rows) {
    numbers.push_back(row.number(column));
  }
  return numbers;
}

}  // namespace gloam::sql
