/* Plays one match three ways, and prints the last hash of each: on this machine, from its replay,
 * and for a second over the network.
 *
 *     play field.yaml NEW.replay
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tercio.h"

#define NETWORK_TICKS 60

static void check(TercioResult result) {
    if (result != TERCIO_RESULT_OK) {
        fprintf(stderr, "error %u: %s\n", (unsigned)result, tercio_error());
        exit(1);
    }
}

static void expect(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "expected %s\n", what);
        exit(1);
    }
}

static TercioInfo info_of(TercioMatch *game) {
    TercioInfo info;
    check(tercio_info(game, &info));
    return info;
}

static int step(TercioMatch *game) {
    uint32_t has_played;
    check(tercio_step(game, &has_played));
    return has_played != 0;
}

static void print_hash(const char *label, TercioMatch *game) {
    const char *hash;
    check(tercio_hash(game, &hash));
    printf("%s %s\n", label, hash);
}

static void order_the_attack(TercioMatch *game) {
    TercioCommand command = {0};
    check(tercio_id(game, TERCIO_NAME_KIND_PLAYER, "red", &command.player));
    check(tercio_id(game, TERCIO_NAME_KIND_TAG, "Ability.Movement.AttackMove", &command.ability));
    check(tercio_instance(game, "reds", &command.units, &command.unit_count));
    command.target_kind = TERCIO_TARGET_KIND_POINT;
    command.x = tercio_fixed(36.5);
    command.y = tercio_fixed(16);
    check(tercio_command(game, &command));
}

/* A renderer would put a sprite at each of these points. */
static size_t draw(TercioMatch *game, float fraction) {
    TercioPositions all;
    size_t drawn = 0;
    check(tercio_positions(game, &all));
    for (size_t row = 0; row < all.count; row++) {
        if (all.entities[row] != 0) {
            float x = all.previous[row].x + (all.current[row].x - all.previous[row].x) * fraction;
            expect(x > 0 && x < 48, "a unit on the map");
            drawn++;
        }
    }
    return drawn;
}

static size_t count_deaths(TercioMatch *game) {
    const TercioEvent *events;
    size_t count, deaths = 0;
    check(tercio_events(game, &events, &count));
    for (size_t at = 0; at < count; at++) {
        deaths += events[at].kind == TERCIO_EVENT_KIND_DIED;
    }
    return deaths;
}

static void play_here(const char *scenario, const char *replay) {
    TercioOptions options = {.record = replay};
    TercioMatch *game, *twin;
    const uint8_t *snapshot;
    size_t size = 0, deaths = 0;
    check(tercio_load(scenario, &options, &game));
    size_t units = draw(game, 1);
    order_the_attack(game);
    while (step(game)) {
        deaths += count_deaths(game);
        expect(draw(game, 0.5f) == units - deaths, "every living unit to be drawn");
        if (info_of(game).tick == 200) {
            check(tercio_snapshot(game, &snapshot, &size));
        }
    }
    expect(info_of(game).winner == 0 && size > 0, "red to win after tick 200");
    check(tercio_finish_recording(game));
    print_hash("local", game);

    check(tercio_load(scenario, NULL, &twin));
    check(tercio_restore(twin, snapshot, size));
    while (step(twin)) {
    }
    print_hash("restored", twin);
    tercio_free(twin);
    tercio_free(game);
}

static void play_back(const char *replay) {
    TercioMatch *game;
    check(tercio_verify(replay));
    check(tercio_open_replay(replay, NULL, &game));
    check(tercio_seek(game, info_of(game).last_tick - 10));
    while (step(game)) {
    }
    print_hash("replayed", game);
    tercio_free(game);
}

static void play_together(const char *scenario) {
    TercioOptions options = {.seat = "red", .last_tick = NETWORK_TICKS};
    TercioMatch *host, *guest;
    TercioStatus status;
    const char *ticket, *text;
    check(tercio_host(scenario, &options, &host));
    while (!info_of(host).is_over && info_of(host).player == TERCIO_NONE) {
        check(tercio_wait(host, 10));
        step(host);
    }
    /* An order that is given before the start runs in the first tick. */
    order_the_attack(host);
    check(tercio_tickets(host, &ticket));
    check(tercio_join(ticket, NULL, &guest));
    while (!info_of(host).is_over || !info_of(guest).is_over) {
        while (step(host) || step(guest)) {
        }
        if (info_of(guest).is_ready) {
            draw(guest, info_of(guest).fraction);
        }
        check(tercio_wait(host, 5));
    }
    check(tercio_status(guest, &status, &text));
    expect(status == TERCIO_STATUS_FINISHED, text);
    check(tercio_notice(host, &text));
    expect(text != NULL && strcmp(text, "tick 0: red joined") == 0, "news of the host's joining");
    print_hash("host", host);
    print_hash("guest", guest);
    tercio_free(guest);
    tercio_free(host);
}

int main(int count, char **arguments) {
    expect(count == 3, "a scenario, and a replay to write");
    play_here(arguments[1], arguments[2]);
    play_back(arguments[2]);
    play_together(arguments[1]);
    return 0;
}
