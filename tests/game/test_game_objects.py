"""The calls of liminal.h for objects, properties, spawning, the camera and the clock."""

import pytest
from game_support import check
from mathutils import Matrix, Quaternion

from support.build import add, add_box, add_camera
from support.constraints import constrain, world
from support.physics import add_body, add_player
from support.playback import assert_placed, key


@pytest.mark.quick
def test_finding_by_id_name_and_tag(scene):
    for name in ("a.b", "a_b", "Bézier", "扉", "1st"):
        add(name).liminal64.tags = "odd, two words" if "a" in name else "odd"
    add("Plain")
    check("""
        CHECK(is(lm_object_get_name(LM_ID_a_b), "a_b"));
        CHECK(lm_object_find("a.b") == LM_ID_a_b_2);
        CHECK(lm_object_find("Bézier") == LM_ID_Bezier);
        CHECK(lm_object_find("扉") == LM_ID_u6249);
        CHECK(lm_object_find("1st") == LM_ID_1st);
        CHECK(!lm_object_find("plain") && !lm_object_find("") && !lm_object_find(NULL));
        CHECK(lm_object_has_tag(LM_ID_a_b, "two words") && !lm_object_has_tag(LM_ID_a_b, "two"));
        CHECK(!lm_object_has_tag(LM_ID_Plain, "") && !lm_object_find_tagged(NULL, LM_NO_OBJECT));
        int found = 0;
        for (a = LM_NO_OBJECT; (a = lm_object_find_tagged("odd", a)); found++) lm_object_destroy(a);
        CHECK(found == 5 && !lm_object_find_tagged("odd", LM_NO_OBJECT));
        CHECK(lm_object_exists(LM_ID_Plain) && !lm_object_find("1st"));
    """)


@pytest.mark.quick
def test_custom_properties(scene):
    obj = add("Door")
    values = {"count": -7, "speed": 2.5, "locked": True, "label": 'say "é"', "big": 2**31 - 1}
    for name, value in (values | {"way": (1.0, 2.0, 3.0), "pair": (4, 5), "huge": 1e30}).items():
        obj[name] = value
    obj["group"], obj["other"], obj["_private"] = {"a": 1}, add("Other"), 1
    obj.liminal64.tags = "door"
    check(r"""
        a = lm_object_spawn(LM_ID_Door);
        lm_vec3 none = {9, 9, 9};
        CHECK(lm_property_get_int(a, "count", 0) == -7 && lm_property_get_int(a, "locked", 0) == 1);
        CHECK(lm_property_get_int(a, "big", 0) == INT32_MAX);
        CHECK(lm_property_get_int(a, "huge", 0) > 0);
        CHECK(lm_property_get_float(a, "count", 0) == -7);
        CHECK(lm_property_get_int(a, "speed", 0) == 2);
        CHECK(lm_property_get_float(a, "speed", 0) == 2.5f);
        CHECK(is(lm_property_get_text(a, "label", ""), "say \"é\""));
        CHECK(lm_property_get_vec3(a, "way", none).z == 3);
        CHECK(lm_property_get_vec3(a, "pair", none).y == 5);
        CHECK(lm_property_get_vec3(a, "pair", none).z == 0);
        CHECK(lm_property_get_vec3(a, "speed", none).x == 9);
        CHECK(lm_property_get_int(a, "label", 3) == 3 && !lm_property_get_text(a, "count", NULL));
        const char *absent[] = {"group", "other", "_private", "liminal64", "Count", NULL};
        for (int i = 0; i < 6; i++) CHECK(lm_property_get_float(a, absent[i], 8) == 8);
    """)


def test_setting_a_transform_takes_over_from_keys_and_carries_children(scene):
    parent = add("Parent", location=(1, 0, 0), rotation_euler=(0, 0, 1), scale=(2, 1, 1))
    mover = add_box("Mover", parent=parent)
    key(mover, "location", {1: (0, 0, 0), 3: (9, 9, 9)})
    add("Child", parent=mover, location=(0, 0, 1))
    add("Mirrored", scale=(-2, 3, 4), rotation_euler=(1, 2, 3))
    run = check(
        """
        lm_transform mirrored = lm_object_get_transform(LM_ID_Mirrored);
        CHECK(fabsf(mirrored.scale.x + 2) < 1e-5f && fabsf(mirrored.scale.z + 4) < 1e-5f);
        lm_object_set_transform(LM_ID_Mirrored, mirrored);
        """,
        """
        lm_object_set_transform(LM_ID_Mover, (lm_transform){{4, 5, 6}, {2, 2, 0, 0}, {1, 2, 3}});
        CHECK(is_at(LM_ID_Mover, 4, 5, 6));
        """,
        "CHECK(is_at(LM_ID_Mover, 4, 5, 6) && is_at(LM_ID_Child, 4, 2, 6));",
        "move(LM_ID_Parent, 1, 0, 10);",
    )
    expected = Matrix.LocRotScale((4, 5, 16), Quaternion((1, 1, 0, 0)).normalized(), (1, 2, 3))
    assert_placed(run.last.objects["Mover"].matrix, expected)
    assert_placed(run.last.objects["Mirrored"].matrix, world(scene.objects["Mirrored"]))


def test_hiding_and_showing_change_what_is_drawn(scene):
    add_camera()
    box = add_box("Box")
    key(box, "hide_render", {1: False, 2: True})
    add_box("Child", parent=box, hide_render=True, location=(1, 0, 0))
    run = check(
        "CHECK(lm_object_get_visible(LM_ID_Box) && !lm_object_get_visible(LM_ID_Child));",
        "lm_object_set_visible(LM_ID_Box, false);",
        "lm_object_set_visible(LM_ID_Child, true); CHECK(!lm_object_get_visible(LM_ID_Box));",
        "lm_object_set_visible(LM_ID_Box, true);",
        "move(LM_ID_Box, 0, -50, 0); CHECK(lm_object_get_visible(LM_ID_Box));",
        "a = lm_object_spawn(LM_ID_Child); move(a, 0, 0, 0);",
        "lm_object_destroy(a);",
    )
    box = run.frames[0].triangles
    assert box and [frame.triangles / box for frame in run.frames] == [1, 0, 1, 2, 0, 1, 0]


def test_every_call_ignores_a_stale_handle_even_when_its_slot_is_used_again(scene):
    scene.liminal64.spare_objects = 0
    add_camera()
    for name in ("Old", "Model"):
        obj = add(name, location=(1, 2, 3))
        obj["number"], obj["text"], obj.liminal64.tags = 1, "text", "tag"
        constrain(obj, "RELATIVE_OFFSET", scene.camera)
    check(
        """
        lm_object_destroy(LM_ID_Old);
        b = lm_object_spawn(LM_ID_Model);
        CHECK(b && b != LM_ID_Old);
        const lm_object stale[] = {LM_ID_Old, LM_NO_OBJECT, 9999, UINT32_MAX, 0x10000};
        for (int i = 0; i < 5; i++) {
            a = stale[i];
            move(a, 7, 7, 7);
            lm_object_set_visible(a, false);
            lm_object_destroy(a);
            CHECK(!lm_object_exists(a) && !lm_object_get_visible(a) && is_at(a, 0, 0, 0));
            CHECK(!lm_object_has_tag(a, "tag") && is(lm_object_get_name(a), ""));
            CHECK(!lm_object_get_parent(a) && !lm_portal_get_partner(a) && !lm_portal_link(a, b));
            CHECK(!lm_object_spawn(a) && lm_camera_set(a) == (a == LM_NO_OBJECT));
            CHECK(lm_property_get_int(a, "number", 5) == 5 && !lm_property_get_text(a, "text", 0));
            CHECK(lm_constraint_count(a) == 0 && !lm_constraint_remove(a, 0));
            CHECK(lm_constraint_add(a, LM_COPY_CAMERA, LM_NO_OBJECT, LM_POSITION) == -1);
            CHECK(!lm_constraint_retarget(a, 0, b) && !lm_constraint_retarget(b, 0, a));
        }
        """,
        "CHECK(is_at(b, 1, 2, 3) && lm_object_get_visible(b) && lm_constraint_count(b) == 1);",
    )


def test_a_spawned_family_is_whole_and_its_own(scene):
    post = add("Post", location=(0, 0, 5))
    body = add_box("Body")
    arm = add("Arm", parent=body, location=(1, 0, 0))
    constrain(add("Hand", parent=body, location=(2, 0, 0)), "RELATIVE_OFFSET", arm)
    constrain(add("Rope", parent=arm), "COPY_OBJECT", post)
    run = check(
        "a = lm_object_spawn(LM_ID_Body); move(a, 0, 9, 0);",
        'CHECK(lm_object_find("Body") == LM_ID_Body && is(lm_object_get_name(a), "Body"));',
        """
        lm_object_destroy(LM_ID_Body);
        CHECK(!lm_object_exists(LM_ID_Rope) && lm_object_find("Body") == a);
        CHECK(lm_object_get_parent(lm_object_find("Arm")) == a && !lm_object_get_parent(a));
        """,
    )
    places = {name: obj.matrix.translation[:] for name, obj in run.last.objects.items()}
    expected = {"Body": (0, 9, 0), "Arm": (1, 9, 0), "Hand": (2, 9, 0), "Rope": (0, 0, 5)}
    assert expected.items() <= places.items() and not any("#" in name for name in places)


def test_running_out_of_spares_changes_nothing_and_destroying_gives_them_back(scene):
    scene.liminal64.spare_objects = 3
    add("Child", parent=add("Pair"))
    constrain(add("Single"), "COPY_OBJECT", scene.objects["Pair"])
    check("""
        CHECK((a = lm_object_spawn(LM_ID_Pair)) && !lm_object_spawn(LM_ID_Pair));
        CHECK((b = lm_object_spawn(LM_ID_Single)) && !lm_object_spawn(LM_ID_Single));
        lm_object_destroy(a);
        CHECK(lm_constraint_add(b, LM_COPY_CAMERA, LM_NO_OBJECT, LM_SCALE) == 1);
        CHECK(lm_constraint_add(b, LM_COPY_CAMERA, LM_NO_OBJECT, LM_SCALE) == 2);
        CHECK(lm_constraint_add(b, LM_COPY_CAMERA, LM_NO_OBJECT, LM_SCALE) == -1);
        CHECK(!lm_object_spawn(LM_ID_Single) && lm_constraint_remove(b, 0));
        CHECK(lm_object_spawn(LM_ID_Single));
    """)


def test_no_handle_ever_comes_back(scene):
    scene.liminal64.spare_objects = 2
    add("Bullet")
    check("""
        a = lm_object_spawn(LM_ID_Bullet);
        lm_object_destroy(a);
        int spawned = 0, revived = 0;
        for (; spawned < 100000 && (b = lm_object_spawn(LM_ID_Bullet)); spawned++) {
            revived += lm_object_exists(a);
            lm_object_destroy(b);
        }
        CHECK(spawned == 100000 && revived == 0);
    """)


def test_choosing_the_camera(scene):
    add_camera((3, 0, 0), name="Side")
    add_camera((0, -5, 0), name="Front")
    constrain(add("Dome"), "COPY_CAMERA")
    run = check(
        "CHECK(lm_camera_get() == LM_ID_Front && !lm_camera_set(LM_ID_Dome));",
        "CHECK(lm_camera_set(LM_ID_Side) && lm_camera_get() == LM_ID_Side);",
        "CHECK(lm_camera_set(LM_NO_OBJECT) && lm_camera_get() == LM_ID_Front);",
        "CHECK(lm_camera_set(a = lm_object_spawn(LM_ID_Side))); move(a, 0, 0, 8);",
        "lm_object_destroy(a); CHECK(lm_camera_get() == LM_ID_Front);"
        "CHECK(is_at(LM_ID_Dome, 0, 0, 0));",
        "lm_object_destroy(LM_ID_Front); lm_object_spawn(LM_ID_Side); CHECK(!lm_camera_get());",
        states=range(6),
    )
    front = (0, -5, 0)
    eyes = [state.eye.translation[:] for state in run.states]
    assert eyes == [front, (3, 0, 0), front, (0, 0, 8), front, front]
    assert eyes == [state.objects["Dome"].matrix.translation[:] for state in run.states]


@pytest.mark.parametrize("loops", [True, False])
def test_setting_pausing_and_reversing_the_clock(scene, loops):
    scene.frame_end, scene.render.fps, scene.liminal64.use_loop = 120, 60, loops
    key(add("Hand"), "location", {1: (0, 0, 0), 121: (120, 0, 0)}, "LINEAR")
    check(
        "CHECK(lm_clock_get() == 0); lm_clock_set(1);",
        "CHECK(lm_clock_get() == 1 && is_at(LM_ID_Hand, 60, 0, 0)); lm_clock_set_rate(0);",
        "CHECK(lm_clock_get() == 1 && is_at(LM_ID_Hand, 60, 0, 0)); lm_clock_set_rate(-3);",
        "CHECK(is_at(LM_ID_Hand, 57, 0, 0)); lm_clock_set(0);",
        f"CHECK(is_at(LM_ID_Hand, {117 if loops else 0}, 0, 0));",
        "lm_clock_set_rate(0); lm_clock_set(1000.5f);"
        f"CHECK(lm_clock_get() == {0.5 if loops else 1000.5});",
        f"CHECK(is_at(LM_ID_Hand, {30 if loops else 119}, 0, 0));",
        "lm_clock_set(3e38f); lm_clock_set_rate(-3e38f);",
    )


def test_the_pad_tells_held_from_pressed(scene):
    check(
        "CHECK(lm_pad_get().held == 0);",
        "CHECK(lm_pad_get().pressed == LM_BUTTON_A && lm_pad_get().stick_x == -1);",
        "CHECK(lm_pad_get().pressed == LM_BUTTON_Z);"
        "CHECK(lm_pad_get().held == (LM_BUTTON_A | LM_BUTTON_Z));",
        script="1 a left\n1 a z",
    )


def test_a_body_can_take_the_place_of_a_destroyed_player(scene):
    add_player((0, -50, 0))
    for i in range(240):
        add_body(f"Ball{i}", (i % 16 * 3, i // 16 * 3, 0), "SPHERE")
    check(
        """
        lm_object_destroy(lm_player_get());
        int spawned = 0;
        for (; (a = lm_object_spawn(LM_ID_Ball0)); spawned++) move(a, -3.0f * spawned - 3, 0, 0);
        CHECK(spawned == 17);
        """,
        "",
        "CHECK(lm_body_get_velocity(LM_ID_Ball239).z < 0);",
    )
