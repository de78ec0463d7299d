import { cpus, release } from 'node:os';
import { linesOf } from './program.js';

export interface Gpu {
  name: string;
  /** The driver's major version. */
  driver: number;
  /** CUDA's compute capability. */
  capability: number;
}

export interface Machine {
  platform: NodeJS.Platform;
  hasAppleChip: boolean;
  /** The kernel's major version. */
  kernel: number;
  /** Absent where the C library is another, such as musl. */
  glibc?: string;
  gpu?: Gpu;
}

/** Where the engine put a model. */
export interface Place {
  device: string;
  dtype: string;
  gpu: string | null;
  /** How many GPUs PyTorch sees, where it uses one. */
  gpus: number;
  whyNoCuda: string | null;
}

const DARWIN_OF_MACOS_14 = 23;
const OLDEST_GLIBC_MINOR = 28;

export async function thisMachine(): Promise<Machine> {
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  return {
    platform: process.platform,
    // Under Rosetta, Node.js takes itself for x64.
    hasAppleChip: process.arch === 'arm64' || cpus().some(({ model }) => model.includes('Apple')),
    kernel: Number.parseInt(release(), 10),
    glibc: header.glibcVersionRuntime,
    gpu: await findGpu(),
  };
}

/** The first GPU that NVIDIA's driver lists. An old driver does not know the field for its capability. */
export async function findGpu(): Promise<Gpu | undefined> {
  const query = async (fields: string): Promise<string[] | undefined> =>
    (await linesOf('nvidia-smi', [`--query-gpu=${fields}`, '--format=csv,noheader']))[0]?.split(', ');
  const [name, driver, capability] =
    (await query('name,driver_version,compute_cap')) ?? (await query('name,driver_version')) ?? [];
  return name ? { name, driver: Number.parseInt(driver ?? '', 10), capability: Number(capability) } : undefined;
}

/** What this machine is, if the pinned PyTorch has no wheel for it. */
export function whyNoWheel({ platform, hasAppleChip, kernel, glibc }: Machine): string | undefined {
  if (platform === 'darwin' && !hasAppleChip) return 'a Mac with an Intel processor';
  if (platform === 'darwin') return kernel < DARWIN_OF_MACOS_14 ? 'macOS before 14' : undefined;
  if (platform !== 'linux') return platform === 'win32' ? undefined : platform;
  if (glibc === undefined) return 'Linux without glibc, such as Alpine';
  return Number(glibc.split('.')[1]) < OLDEST_GLIBC_MINOR ? `glibc before 2.${OLDEST_GLIBC_MINOR}` : undefined;
}

/** As in "on the CPU in float32". `wanted` is the value of `--device`. */
export async function describePlace({ device, dtype, gpu, whyNoCuda }: Place, wanted: string): Promise<string> {
  const spread = wanted.includes(',') ? `, spread over ${wanted},` : '';
  const where = `on ${gpu ?? (device === 'mps' ? "Apple's GPU" : 'the CPU')}${spread} in ${dtype}`;
  const unused = device === 'cpu' ? await findGpu() : undefined;
  if (!unused) return where;
  const reason = wanted === 'cpu' ? '--device is cpu' : whyNoCuda;
  return `${where}, and not on the ${unused.name} (driver ${unused.driver}), because ${reason}`;
}
