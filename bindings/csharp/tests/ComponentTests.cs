// The host's structs as components, and the built-in ones.
using System;
using System.IO;
using System.Linq;
using System.Numerics;
using Burgh;

static unsafe class ComponentTests
{
    enum Mood : byte { Calm, Cross }

    struct Pocket
    {
        public bool Open;
        public short Coins;
    }

    // Marshalling would lay this out otherwise: there, each bool has four bytes.
    struct Traveller
    {
        public bool Awake, Fed;
        public Mood Mood;
        public Pocket Pocket;
        public fixed int Scores[3];
        public Vector3 Aim;
        public Entity Friend;

        public double Purse { get; set; }
    }

    struct Marked { }

    [ComponentName("Health")]
    struct OldHealth
    {
        public int Points;
    }

    struct Health
    {
        public float Armour;
        public int Points;
    }

    [ComponentName("Body")]
    struct WrongBody
    {
        public int Radius, Speed;
    }

    [ComponentName("Path")]
    struct Way
    {
        public long Items;
        public int Count, Capacity, Next, Flags;
    }

    struct Address
    {
        public IntPtr Pointer { get; set; }
    }

    struct Birth
    {
        public DateTime Date { get; set; }
    }

    public static void BurghSeesEachFieldWhereCSharpPutIt()
    {
        using var world = new World();
        world.RegisterComponent<Traveller>();
        var traveller = new Traveller
        {
            Awake = false,
            Fed = true,
            Mood = Mood.Cross,
            Pocket = new Pocket { Open = true, Coins = -7 },
            Aim = new Vector3(1.5f, 2.5f, 3.5f),
            Friend = world.CreatePrefab("friend"),
            Purse = 0.25,
        };
        (traveller.Scores[0], traveller.Scores[2]) = (4, 6);
        Entity entity = world.Create();
        world.Set(entity, traveller);

        Expect.Equal(
            "{'Traveller':{'Awake':false,'Fed':true,'Mood':'Cross'," +
            "'Pocket':{'Open':true,'Coins':-7},'Scores':[4,0,6]," +
            "'Aim':[1.5,2.5,3.5],'Friend':'friend','Purse':0.25}}",
            string.Concat(world.ToJson(entity).Where(letter => letter > ' ')).Replace('"', '\''));
        Expect.Equal((short)-7, world.Get<Traveller>(entity).Pocket.Coins);
    }

    public static void AnAssetFillsAStructAndLeavesTheRestAtItsDefaults()
    {
        using var world = new World();
        world.RegisterComponent(new Health { Armour = 2 });
        string json = "{'prefabs': [{'name': 'knight', 'components': {'Health': {'Points': 9}}}]}";
        world.LoadAssets(json.Replace('\'', '"'));
        Health health = world.Get<Health>(world.Create(world.FindPrefab("knight")));
        Expect.Equal((2f, 9), (health.Armour, health.Points));
    }

    public static void ASaveOpensAfterItsStructHasGainedAField()
    {
        using var old = new World();
        old.RegisterComponent<OldHealth>();
        Entity entity = old.Create();
        old.Set(entity, new OldHealth { Points = 5 });
        var save = new MemoryStream();
        old.Save(save);

        using var world = new World();
        world.RegisterComponent(new Health { Armour = 1, Points = 100 });
        world.Load(save.ToArray());
        Expect.Equal((1f, 5), (world.Get<Health>(entity).Armour, world.Get<Health>(entity).Points));
    }

    public static void AStructWithNoFieldsIsATag()
    {
        using var world = new World();
        world.RegisterComponent<Marked>(switchable: true);
        Entity entity = world.Create();
        Expect.True(!world.TryGet(entity, out Marked _));
        world.Set(entity, new Marked());
        Expect.True(world.Has<Marked>(entity) && world.TryGet(entity, out Marked _));
        world.Switch<Marked>(entity, false);
        Expect.Equal(0, world.Query(Term.Read<Marked>()).Count);
        world.Switch<Marked>(entity, true);
        world.Remove<Marked>(entity);
        Expect.True(!world.Has<Marked>(entity));
    }

    public static void EachBuiltInStructMatchesItsComponent()
    {
        using var world = new World();
        Scenario.Install(world);
        Entity empty = world.Create();
        Type[] structs =
        {
            typeof(Deleted), typeof(Unspawned), typeof(Parked), typeof(Owner), typeof(Velocity),
            typeof(DesiredVelocity), typeof(Person), typeof(Pet), typeof(HouseholdMember),
            typeof(CurrentBuilding), typeof(CurrentTransport), typeof(EntityTransform),
            typeof(Body), typeof(Goal), typeof(Avoidance), typeof(Vehicle), typeof(TripEvent),
            typeof(TownEvent), typeof(VehicleEvent),
        };
        foreach (Type type in structs)
        {
            object? has = typeof(World).GetMethod("Has")!.MakeGenericMethod(type).Invoke(
                world, new object[] { empty });
            Expect.Equal(false, has);
        }
    }

    public static void AStructThatWouldMisreadAComponentIsRefused()
    {
        using var world = new World();
        world.Steering.Install();
        world.RegisterComponent<Health>();
        Entity entity = world.Create();
        Expect.Fails(Status.Mismatch, "WrongBody", () =>
            world.Set(entity, new WrongBody { Radius = 1, Speed = 1 }));
        Expect.Fails(Status.Mismatch, "OldHealth", () => world.Get<OldHealth>(entity));
        var way = new Way { Items = 1, Count = 1, Capacity = 0, Next = 0, Flags = 0 };
        Expect.Fails(Status.Mismatch, "Path", () => world.Set(entity, way));
        Expect.Fails(Status.NotFound, "\"Marked\"", () => world.Has<Marked>(entity));
        Expect.Fails(Status.AlreadyExists, "Health", () => world.RegisterComponent<OldHealth>());
        Expect.Throws<ArgumentException>(() => world.RegisterComponent<Address>(), "Pointer");
        Expect.Throws<ArgumentException>(() => world.RegisterComponent<Birth>(), "DateTime");
        Expect.Throws<ArgumentException>(() => world.RegisterComponent<decimal>(), "Decimal");
    }

    public static void ADeadEntityIsAnErrorAndNoCrash()
    {
        using var world = new World();
        Entity entity = world.Create();
        Expect.Fails(Status.NotFound, "", () => world.Get<EntityTransform>(entity));
        world.Destroy(entity);
        Expect.True(!world.IsAlive(entity) && world.Create() != entity);
        Expect.Fails(Status.StaleHandle, "", () => world.Get<EntityTransform>(entity));
        Expect.Fails(Status.StaleHandle, "", () => world.Set(entity, new Deleted()));
    }
}
