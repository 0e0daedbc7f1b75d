// The built-in components that have no struct of their own in C.
using System.Numerics;
using Burgh.Native;

namespace Burgh
{
    /// <summary>A tag. The entity shows for one whole tick more, and is then destroyed.</summary>
    public struct Deleted { }

    /// <summary>
    /// A tag, on a creature that is not on the street: it has yet to step out, or it rides.
    /// </summary>
    public struct Unspawned { }

    /// <summary>A tag, on a vehicle that is in no lane.</summary>
    [ComponentName(Core.BURGH_PARKED_COMPONENT)]
    public struct Parked { }

    /// <summary>Makes an entity go when another does.</summary>
    public struct Owner
    {
        /// <summary>The other.</summary>
        public Entity Entity;
    }

    /// <summary>How an agent moved in the last tick.</summary>
    public struct Velocity
    {
        /// <summary>Metres a second.</summary>
        public Vector3 Value;
    }

    /// <summary>
    /// How an agent would move. A system between steering and moving may change it.
    /// </summary>
    public struct DesiredVelocity
    {
        /// <summary>Metres a second.</summary>
        public Vector3 Value;
    }

    /// <summary>
    /// Makes an entity the creature of a resident: its body while it is on a trip.
    /// </summary>
    public struct Person
    {
        /// <summary>The resident.</summary>
        public Entity Record;
    }

    /// <summary>Makes an entity the creature of a pet.</summary>
    public struct Pet
    {
        /// <summary>The pet.</summary>
        public Entity Record;
    }

    /// <summary>Makes an entity the record of a resident.</summary>
    public struct HouseholdMember
    {
        /// <summary>The entity of its household.</summary>
        public Entity Household;
    }

    /// <summary>On the record of a resident or a pet that is indoors.</summary>
    public struct CurrentBuilding
    {
        /// <summary>Where it is.</summary>
        public Entity Building;
    }

    /// <summary>On a record that is on a trip, and on a creature that rides.</summary>
    public struct CurrentTransport
    {
        /// <summary>The record's creature, or the creature's vehicle.</summary>
        public Entity Entity;
    }
}
