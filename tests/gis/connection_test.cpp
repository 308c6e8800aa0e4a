#include "gis/connection.h"

#include "base/secrets.h"
#include "support/support.h"

namespace terrella::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Connection, ShowsWhereButNeverThePassword) {
    const Connection settings(
        R"(pg:dbname='my planets' password = 'se\'cr et' host=db user=me schemas=tarsis_3)");
    EXPECT_EQ(settings.shown, "PG:dbname='my planets' host=db schemas=tarsis_3");
    EXPECT_EQ(settings.database, "my planets");
    EXPECT_EQ(settings.schema, "tarsis_3");

    const Connection address("postgres://me:secret@db:5433/planets?password=secret&schemas=a,b");
    EXPECT_EQ(address.shown, "postgres://db:5433/planets");
    EXPECT_EQ(address.database, "planets");
    EXPECT_EQ(address.schema, "");
}

TEST(Connection, RefusesTextInWhichAPasswordCouldPassForSomethingElse) {
    for (const char* text :
         {"PG:dbname=a password=my secret", "PG:dbname= password=secret", "PG:dbname=a,password=secret",
          "postgresql://me:my@secret@db/a", "postgresql://me:secret/1@db/a"}) {
        EXPECT_THAT(error_of([&] { const Connection connection(text); }), Not(HasSubstr("secret"))) << text;
    }
    EXPECT_THAT(safe_connection_error("invalid connection option \"secret\""), Not(HasSubstr("secret")));
}

TEST(Connection, LosesItsPasswordWhenQuotedInAMessage) {
    EXPECT_EQ(without_passwords("not expected: PASSWORD='a b' host=c"), "not expected: PASSWORD=*** host=c");
    EXPECT_EQ(without_passwords("postgresql://me:a@b@db/c"), "postgresql://me:***@db/c");
    EXPECT_EQ(without_passwords("password authentication failed"), "password authentication failed");
}

}  // namespace
}  // namespace terrella::test
