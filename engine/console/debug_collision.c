#include "console/collision_view.h"

#include "console/console.h"

void collision_set_trace(Kabe *kabe, CollisionTrace *trace)
{
    script_context(kabe->script)->collision_trace = trace;
}

static const WallSettings *settings_of(Kabe *kabe)
{
    const WallSettings *settings = script_userdata(kabe->script, WALL_SETTINGS_KEY);
    return settings ? settings : &walls_default_settings;
}

WallSettings collision_settings(Kabe *kabe)
{
    return *settings_of(kabe);
}

void collision_walls(Kabe *kabe, Walls *walls)
{
    MapView map = machine_map_view(&kabe->state.machine);
    walls_init(walls, &map, settings_of(kabe));
}
