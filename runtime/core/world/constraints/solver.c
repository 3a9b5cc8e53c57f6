/* On the console, a constraint's time goes mostly in cache misses. So the order is compiled into a
 * flat list of operations, and the common constraints become shortcuts that read as little as they
 * can. A shortcut gives what lm_constraints_apply would, and each one here earns its place in
 * benchmarks/constraints.py. Nothing outside this file knows of them. */
#include "solver.h"

#include <string.h>

#include "../../base/arena.h"
#include "../animation.h"
#include "../rigs.h"
#include "constraints.h"

#define EVEN 1e-6f /* a matrix that is this near to one that keeps shapes counts as one */
/* The least share of the cube on its longest axis that a matrix must fill, to be inverted. */
#define FLATTEST 0.01f

typedef enum {
    SET_VISIBILITY,
    PLACE, /* at its local transform, under its parent */
    APPLY, /* any constraint, in full */
    /* The shortcuts. */
    COPY_ORIGIN,
    COPY_MATRIX,
    ADD_OFFSET,   /* the target's origin plus a fixed vector, since the target never turns */
    FOLLOW_POINT, /* a fixed point in the target's space */
    FOLLOW_RIGID, /* a fixed matrix in the target's space, since neither object deforms */
} opcode;

typedef struct {
    uint8_t opcode, flags; /* the owner's derived flags */
    lm_index owner, target, constraint;
} operation;

/* What may happen to an object's axes from one pose to the next. */
enum { TURNS = 1, DEFORMS = 2 };

typedef struct {
    lm_vec3 x, y, z;
} axes;

/* lm_world's matrices lie on cache lines, and so can be copied in double words. */
typedef struct {
    _Alignas(8) lm_matrix matrix;
} aligned_matrix;

static struct {
    operation *operations, *end;
    uint8_t flags;    /* every flag that any operation has */
    lm_vec3 *offsets; /* by constraint: for ADD_OFFSET and the shortcuts after it */
    axes *bases;      /* by constraint: the owner's axes in the target's space, for FOLLOW_RIGID */
    uint8_t *motions; /* by slot: TURNS and DEFORMS */
} program;

const char *lm_constraint_solver_open(void)
{
    LM_ADOPT(program);
    uint32_t slots = lm_world.slot_capacity, constraints = lm_constraints.capacity;
    bool taken = LM_TAKE(program.operations, 2 * slots + constraints) &&
                 LM_TAKE(program.offsets, constraints) && LM_TAKE(program.bases, constraints) &&
                 LM_TAKE(program.motions, slots);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

static void set_visibility(lm_index index, float frame)
{
    lm_slot *slot = &lm_world.slots[index];
    const lm_object_record *record = lm_record_of(index);
    bool instance = record->flags & LM_OBJECT_INSTANCE && slot->parent != LM_NO_INDEX;
    bool shown = lm_animation_visible(record, frame) && (!instance || lm_is_shown(slot->parent));
    slot->flags = shown ? slot->flags & ~LM_HIDDEN : slot->flags | LM_HIDDEN;
}

static void place(lm_index index, float frame)
{
    const lm_slot *slot = &lm_world.slots[index];
    lm_matrix *matrix = &lm_world.matrices[index];
    *matrix = slot->flags & LM_KEYED_TRANSFORM ? lm_animation_local(lm_record_of(index), frame)
                                               : lm_world.locals[index];
    if (slot->flags & LM_RIGGED) lm_rigs_place_socket(index, frame, matrix);
    if (slot->parent != LM_NO_INDEX)
        *matrix = lm_matrix_mul(&lm_world.matrices[slot->parent], matrix);
}

/* 1 if the matrix keeps shapes, less if it stretches or shears, and negative if it mirrors. */
static float fullness(const lm_matrix *m)
{
    float stretch = lm_matrix_stretch(m);
    return stretch > 1e-4f && stretch < 1e4f
               ? lm_matrix_determinant(m) / (stretch * stretch * stretch)
               : 0;
}

/* What may happen to an object's axes before its constraints apply. */
static uint8_t own_motion(lm_index index)
{
    const lm_slot *slot = &lm_world.slots[index];
    if (slot->flags & (LM_DRIVEN | LM_FREE | LM_RIGGED)) return TURNS | DEFORMS;
    const lm_object_record *record = lm_record_of(index);
    uint8_t motion = slot->flags & LM_KEYED_TRANSFORM ? TURNS : 0;
    if (lm_animation_has(record, LM_TRACK_SCALE) || lm_animation_has(record, LM_TRACK_SHEAR))
        motion |= DEFORMS;
    if (slot->parent == LM_NO_INDEX) return motion;
    if (lm_animation_has(record, LM_TRACK_ROTATION) &&
        fabsf(fullness(&lm_world.matrices[slot->parent])) < 1 - EVEN)
        motion |= DEFORMS;
    return motion | program.motions[slot->parent];
}

/* `motion` is the owner's, as the constraints before this one leave it. */
static opcode choose_opcode(const lm_constraint *constraint, uint8_t motion)
{
    lm_index target = constraint->target;
    if (target == LM_NO_INDEX) return APPLY;
    if (lm_constraint_copies_matrix(constraint)) return COPY_MATRIX;
    if (constraint->channels == LM_POSITION) {
        if (constraint->type == LM_COPY_OBJECT) return COPY_ORIGIN;
        return program.motions[target] & TURNS ? FOLLOW_POINT : ADD_OFFSET;
    }
    bool rigid = constraint->channels & LM_POSITION && constraint->channels & LM_ROTATION &&
                 !((motion | program.motions[target]) & DEFORMS) &&
                 fullness(&lm_world.matrices[target]) >= FLATTEST;
    return rigid ? FOLLOW_RIGID : APPLY;
}

/* Keeps what a shortcut needs, once its constraint has been carried out in full. */
static void prepare_shortcut(const operation *op)
{
    if (op->opcode < ADD_OFFSET) return;
    lm_index c = op->constraint;
    const lm_matrix *owner = &lm_world.matrices[op->owner];
    const lm_matrix *target = &lm_world.matrices[op->target];
    bool relative = lm_constraints.items[c].type == LM_RELATIVE_OFFSET;
    program.offsets[c] = relative ? lm_constraints.offsets[c].position : lm_v3(0, 0, 0);
    if (op->opcode == ADD_OFFSET) program.offsets[c] = lm_matrix_vector(target, program.offsets[c]);
    if (op->opcode != FOLLOW_RIGID) return;
    lm_matrix into = lm_matrix_invert(target);
    program.bases[c] = (axes){lm_matrix_vector(&into, owner->x), lm_matrix_vector(&into, owner->y),
                              lm_matrix_vector(&into, owner->z)};
}

static operation *emit(opcode code, lm_index owner, lm_index target, lm_index constraint)
{
    uint8_t flags = lm_world.slots[owner].flags & LM_DERIVED_FLAGS;
    program.flags |= flags;
    *program.end = (operation){(uint8_t)code, flags, owner, target, constraint};
    return program.end++;
}

/* Poses an object that is not free, and emits what will pose it again. */
static void compile_transform(lm_index index, float frame)
{
    const lm_slot *slot = &lm_world.slots[index];
    uint8_t motion = own_motion(index);
    /* A position is written whole, but new axes are made from the old ones. */
    bool needs_placing =
        slot->flags & (LM_KEYED_TRANSFORM | LM_RIGGED) ||
        (slot->parent != LM_NO_INDEX && lm_world.slots[slot->parent].flags & LM_LIVE);
    bool overwritten = false;
    operation *placing = emit(PLACE, index, LM_NO_INDEX, LM_NO_INDEX);
    place(index, frame);
    LM_EACH_CONSTRAINT (c, index) {
        const lm_constraint *constraint = &lm_constraints.items[c];
        opcode code = choose_opcode(constraint, motion);
        lm_constraints_apply(c, &lm_world.matrices[index], NULL);
        prepare_shortcut(emit(code, index, constraint->target, c));
        if (!(constraint->channels & (LM_SCALE | LM_ROTATION))) continue;
        if (code == COPY_MATRIX) motion = program.motions[constraint->target];
        motion |= code == APPLY ? TURNS | DEFORMS : TURNS;
        needs_placing = true;
        overwritten |= code != APPLY;
    }
    program.motions[index] = motion;
    if (needs_placing && !overwritten) return;
    memmove(placing, placing + 1, (size_t)(--program.end - placing) * sizeof *placing);
}

void lm_constraint_solver_compile(float frame)
{
    program.end = program.operations;
    program.flags = 0;
    for (uint32_t i = 0; i < lm_world.order_count; i++) {
        lm_index index = lm_world.order[i];
        uint16_t flags = lm_world.slots[index].flags;
        if (flags & LM_KEYED_VISIBILITY) {
            emit(SET_VISIBILITY, index, LM_NO_INDEX, LM_NO_INDEX);
            set_visibility(index, frame);
        }
        if (flags & LM_FREE)
            program.motions[index] = own_motion(index);
        else
            compile_transform(index, frame);
    }
}

static inline void follow_rigid(lm_matrix *restrict owner, const lm_matrix *restrict target,
                                const axes *restrict basis, const lm_vec3 *restrict offset)
{
    owner->x = lm_matrix_vector(target, basis->x);
    owner->y = lm_matrix_vector(target, basis->y);
    owner->z = lm_matrix_vector(target, basis->z);
    owner->origin = lm_matrix_point(target, *offset);
}

void lm_constraint_solver_run(uint16_t mask, float frame, const lm_matrix *camera)
{
    if (!(program.flags & mask)) return;
    lm_matrix *matrices = lm_world.matrices;
    const lm_vec3 *offsets = program.offsets;
    for (const operation *op = program.operations, *end = program.end; op < end; op++) {
        if (!(op->flags & mask)) continue;
        lm_matrix *owner = &matrices[op->owner];
        switch ((opcode)op->opcode) {
        case SET_VISIBILITY: set_visibility(op->owner, frame); break;
        case PLACE: place(op->owner, frame); break;
        case APPLY: lm_constraints_apply(op->constraint, owner, camera); break;
        case COPY_ORIGIN: owner->origin = matrices[op->target].origin; break;
        case COPY_MATRIX:
            *(aligned_matrix *)owner = *(aligned_matrix *)&matrices[op->target];
            break;
        case ADD_OFFSET:
            owner->origin = lm_add(matrices[op->target].origin, offsets[op->constraint]);
            break;
        case FOLLOW_POINT:
            owner->origin = lm_matrix_point(&matrices[op->target], offsets[op->constraint]);
            break;
        case FOLLOW_RIGID:
            follow_rigid(owner, &matrices[op->target], &program.bases[op->constraint],
                         &offsets[op->constraint]);
            break;
        }
    }
}
